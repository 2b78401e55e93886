//! The dialog's frame: its title, its parts and its buttons.

use foresail_client::Kind;
use foresail_protocol::Purpose;
use leptos::prelude::*;

use super::answers::{DryRun, outcome};
use super::cautions::Cautions;
use super::conflict::Conflict;
use super::look::{Adjustments, CommandLine, LastLook};
use super::review::Review;
use super::sending::{Call, Sending};
use crate::bench::{Bench, Errand};
use crate::modal::Modal;
use crate::tab::Tab;

#[component]
pub(crate) fn SubmitDialog(errand: Errand) -> impl IntoView {
    let (bench, purpose) = (Bench::get(), errand.purpose);
    let (sending, errand) = (Sending::prepare(bench, purpose), StoredValue::new(errand));
    let source = bench.of_preview(|preview| preview.subject.object.kind.clone());
    let is_run = Memo::new(move |_| purpose == Purpose::Run || *source.read() == Kind::Workflow.name());
    let is_update = sending.part(|submission| submission.update.is_some());
    let is_stored = Memo::new(move |_| sending.is_stored());
    let is_sending = Memo::new(move |_| *sending.call.read() == Call::Pending);
    let has_drift = sending.part(|submission| !submission.drift.is_empty());

    let title = move || match (purpose, source.get()) {
        (Purpose::Run, kind) if kind == Kind::CronWorkflow.name() => "Run this fire now".to_owned(),
        (Purpose::Run, kind) => format!("Run this {kind}"),
        (_, kind) if is_update.get() => format!("Update this {kind}"),
        (_, kind) => format!("Submit this {kind}"),
    };
    let action = move || match (is_run.get(), is_update.get()) {
        _ if is_sending.get() => "Sending…",
        _ if sending.is_wanted.get() => "Checking…",
        (true, _) if has_drift.get() && bench.cluster.endpoint().is_some() => "Start the run as it is",
        (true, _) => "Start the run",
        (_, true) => "Update",
        _ => "Create",
    };
    let close = move || {
        if sending.is_name_taken() {
            bench.renew_name();
        }
        bench.run_name.set(None);
        match errand.get_value().then {
            Some(waiting) => bench.start(*waiting),
            None => bench.dialog.set(None),
        }
    };
    let (other_purpose, other_caption) = match purpose {
        Purpose::Store => (Purpose::Run, "Run it instead"),
        Purpose::Run => (Purpose::Store, "Store it instead"),
    };
    let is_first_of_several = errand.read_value().then.is_some();
    let dismissal = move || match (is_first_of_several, is_stored.get()) {
        (true, true) => "Go on",
        (true, false) => "Back",
        (false, true) => "Close",
        (false, false) => "Cancel",
    };
    view! {
        <Modal class="submit" title=Signal::derive(title) is_busy=is_sending on_close=close>
            <div class="body">
                <LastLook sending />
                <Show when=move || !is_stored.get()>
                    <Show when=move || is_run.get() || *source.read() == Kind::CronWorkflow.name()><Adjustments is_run /></Show>
                    <CommandLine sending />
                    <Conflict sending />
                    <Cautions sending errand />
                    <Review sending />
                </Show>
            </div>
            <DryRun sending />
            {move || outcome(sending, is_update.get())}
            <form method="dialog">
                <Show when=move || !is_stored.get() && !is_first_of_several && *source.read() != Kind::Workflow.name()>
                    <button class="quiet before-gap" type="button" disabled=is_sending on:click=move |_| bench.submit(other_purpose)>{other_caption}</button>
                </Show>
                <button disabled=is_sending>{dismissal}</button>
                <Show when=move || !is_stored.get()>
                    <button class="primary" type="button" autofocus aria-disabled=move || (!sending.can_send()).to_string() on:click=move |_| sending.press()>{action}</button>
                </Show>
                <Show when=move || is_stored.get() && is_run.get()>
                    <button class="primary" on:click=move |_| bench.show_view(Tab::Watch)>"Watch it"</button>
                </Show>
            </form>
        </Modal>
    }
}
