//! Suspending and resuming the CronWorkflow that the cluster holds.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use crate::bench::Bench;

#[component]
pub(super) fn Suspension() -> impl IntoView {
    let bench = Bench::get();
    let key = bench.of_preview(|preview| preview.subject.object.clone());
    let is_sending = RwSignal::new(false);
    move || {
        let stored: Value = serde_json::from_str(&bench.objects.json(&key.read())?).ok()?;
        let is_suspended = stored["spec"]["suspend"] == true;
        let state = match (is_suspended, stored["spec"]["startingDeadlineSeconds"].as_u64()) {
            (false, _) => "In the cluster it is active.".to_owned(),
            (true, None | Some(0)) => "In the cluster it is suspended.".to_owned(),
            (true, Some(seconds)) => format!(
                "In the cluster it is suspended. Resuming it may at once start a fire missed in the last {seconds} s."
            ),
        };
        let toggle = move |_| {
            let key = key.get_untracked();
            is_sending.set(true);
            spawn_local(async move {
                if let Err(error) = bench.cluster.argo().set_suspended(&key.namespace, &key.name, !is_suspended).await {
                    bench.cluster.report(&error, bench.workspace.notices);
                }
                bench.cluster.refresh();
                is_sending.try_set(false);
            });
        };
        Some(view! {
            <div class="suspension">
                <p role="status" aria-label="In the cluster">{state}</p>
                <button class="small" disabled=move || is_sending.get() || bench.objects.is_reading() on:click=toggle>{if is_suspended { "Resume" } else { "Suspend" }}</button>
            </div>
        })
    }
}
