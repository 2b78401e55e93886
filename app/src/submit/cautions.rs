//! Where what the cluster does will differ from the preview, and what to do about it.

use foresail_client::Kind;
use foresail_protocol::{Answer, Choices, Drift, Marker, Purpose, Query, Severity, SubjectKey};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::sending::{Call, Sending};
use crate::bench::{Bench, Errand};
use crate::draft::File;
use crate::widgets::{note, prose};
use crate::words::count;

#[component]
pub(super) fn Cautions(sending: Sending, errand: StoredValue<Errand>) -> impl IntoView {
    let bench = sending.bench;
    let is_error =
        move |marker: &&Marker| marker.severity == Severity::Error && marker.range.file == bench.selected.read().file;
    let errors = bench.of_analysis(move |analysis| analysis.markers.iter().filter(is_error).count());
    let is_cron = bench.of_preview(|preview| preview.subject.object.kind == Kind::CronWorkflow.name());
    let version = bench.of_analysis(|analysis| analysis.version.clone());
    let obstacle = sending.part(|submission| submission.obstacle.clone());
    let cautions = move || {
        let is_renamed =
            errand.read_value().purpose == Purpose::Run && is_cron.get() && bench.run_name.read().is_none();
        let cautions = [
            obstacle.get(),
            bench.cluster.version().filter(|server| release_line(server) != release_line(&version.read())).map(
                |server| {
                    format!(
                        "The preview is of Argo {}, and the server runs {server}, which may do otherwise.",
                        version.get()
                    )
                },
            ),
            (errors.get() > 0).then(|| {
                let is_refused = matches!(*sending.dry_run.read(), Call::Failed(_));
                let outlook = if is_refused { "" } else { " The server may accept it all the same." };
                format!("Its file has {}.{outlook}", count(errors.get(), "error"))
            }),
            is_renamed.then(|| {
                "It gets a name of its own, and so other pod names, so that the fire itself still runs.".to_owned()
            }),
        ];
        cautions.into_iter().flatten().map(|caution| note("note warning", &caution)).collect_view()
    };
    let drift = sending.part(|submission| submission.drift.clone());
    let row = move |Drift { subject, sentence }: Drift| {
        let apply = |subject: SubjectKey| {
            let start = move |_| {
                let waiting = Errand { run_name: bench.run_name.get_untracked(), ..errand.get_value() };
                bench.start(Errand { then: Some(waiting.into()), ..Errand::new(subject.clone(), Purpose::Store) });
            };
            view! { <button class="small" on:click=start>"Apply it first…"</button> }
        };
        view! { <li><span>{prose(&sentence)}</span> {subject.map(apply)}</li> }
    };
    view! {
        {cautions}
        <Show when=move || is_cron.get() && bench.settings.read().clock.is_some()>
            <p class="note warning">
                "The fires here count from the clock that is set in the editor, and the cluster goes by the real time. "
                <button class="link" on:click=move |_| bench.set(|settings| settings.clock = None)>"Use the real time"</button>
            </p>
        </Show>
        <Show when=move || !drift.read().is_empty() && bench.cluster.endpoint().is_some()>
            <section class="callout" aria-label="Files that differ">
                <p><strong>"The cluster would not run what is previewed."</strong> " It uses its own objects, and not your files."</p>
                <ul>{move || drift.get().into_iter().map(row).collect_view()}</ul>
                <div class="button-row" hidden=move || drift.read().iter().all(|drift| drift.subject.is_none())>
                    <button class="small" on:click=move |_| spawn_local(try_once(bench))>"Try them once…"</button>
                    <span>"in one Workflow with your templates copied in, which changes nothing for anyone else."</span>
                </div>
            </section>
        </Show>
    }
}

/// `v4.0.4` is of `4.0`.
fn release_line(version: &str) -> Vec<&str> {
    version.trim_start_matches('v').split('.').take(2).collect()
}

/// The copy is a file like any other, so every view shows what it will do.
async fn try_once(bench: Bench) {
    let Some(Answer::SelfContained(prefix, yaml)) = bench.engine.ask(Query::SelfContained).await else { return };
    // The overrides are in its text. Its nodes keep their names, and so their assumptions.
    let choices = Choices { assumptions: bench.choices.get_untracked().assumptions, ..Choices::default() };
    let file = File::opened(&format!("{}.yaml", prefix.trim_end_matches('-')), &yaml);
    let names = bench.workspace.add([File { choices: [(String::new(), choices)].into(), ..file }]);
    bench.open(&names);
    let subject = SubjectKey::first_in(names[0].clone());
    bench.start(Errand::new(subject, Purpose::Store));
}
