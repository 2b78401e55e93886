//! The last look: where it goes, what it is given, and the same as a command.

use foresail_client::Endpoint;
use leptos::prelude::*;

use super::sending::Sending;
use crate::bench::Bench;
use crate::cluster::Link;
use crate::preview::{ParameterFields, SubmissionOverrides};
use crate::widgets::{Field, copy, summary};
use crate::words::{filled, without_backticks};

#[component]
pub(super) fn LastLook(sending: Sending) -> impl IntoView {
    let cluster = sending.bench.cluster;
    move || {
        let server = match cluster.link.get() {
            Link::Proxy(Endpoint { is_sandbox: true, .. }) => {
                "The sandbox, which stores workflows and runs none".to_owned()
            }
            Link::Proxy(endpoint) | Link::Hosted(endpoint) => endpoint.address,
            Link::Offline(reason) => format!("None. {}", without_backticks(&reason)),
            Link::Connecting => "Connecting…".to_owned(),
        };
        let user = cluster.identity.get().and_then(|identity| identity.user).unwrap_or_default();
        let (key, settings) = sending.submission.get().map(|shown| (shown.object, shown.settings)).unwrap_or_default();
        // A library's file shows the run that calls it, and that is what is sent.
        let file = sending.bench.selected.get().file;
        let is_in_view = sending.bench.workspace.active.read().as_ref() == Some(&file);
        let file = if is_in_view { String::new() } else { file.to_string() };
        let target =
            [("File", file), ("Server", server), ("User", user), ("Namespace", key.namespace), ("Name", key.name)];
        summary(
            "What is sent",
            target.into_iter().map(|(caption, text)| (caption.to_owned(), text)).chain(settings).collect(),
        )
    }
}

/// These are the preview's own overrides, so what is sent stays what is previewed.
#[component]
pub(super) fn Adjustments(is_run: Memo<bool>) -> impl IntoView {
    let run_name = Bench::get().run_name;
    view! {
        <details class="adjustments">
            <summary>"Change these"</summary>
            <Show when=move || is_run.get()>
                <Field
                    label="Name of the run"
                    placeholder="As above"
                    value=Signal::derive(move || run_name.get().unwrap_or_default())
                    on_input=move |text: String| run_name.set(filled(text.trim().to_owned()))
                />
            </Show>
            <SubmissionOverrides />
            <ParameterFields />
        </details>
    }
}

#[component]
pub(super) fn CommandLine(sending: Sending) -> impl IntoView {
    let command = sending.part(|submission| submission.command.clone().unwrap_or_default());
    let verdict = RwSignal::<String>::default();
    let copy = move |_| {
        copy(&command.read_untracked(), move |has_copied| {
            let refusal = "The browser does not let the page copy. Select the text and copy it.";
            verdict.try_set(if has_copied { "Copied." } else { refusal }.to_owned());
        });
    };
    view! {
        <Show when=move || !command.read().is_empty()>
            <details>
                <summary>"The same as an " <code>"argo submit"</code> " command"</summary>
                <pre class="value" tabindex="0" role="group" aria-label="Command line">{command}</pre>
                <div class="button-row"><button class="small" on:click=copy>"Copy the command"</button> <span class="hint" role="status">{verdict}</span></div>
            </details>
        </Show>
    }
}
