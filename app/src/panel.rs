//! What the engine, the store and the server have to say.

use foresail_client::Connection;
use foresail_protocol::{Analysis, Answer, Fix, Marker, Position, Query};
use leptos::prelude::*;

use crate::draft::Saving;
use crate::engine::{Engine, Status};
use crate::monaco::Editor;
use crate::page::{EXAMPLE, EditorSlot};
use crate::server::ARGO;

#[component]
pub(crate) fn Panel(engine: Engine, editor: EditorSlot, cursor: ReadSignal<Position>) -> impl IntoView {
    let with_editor = move |act: &dyn Fn(&Editor)| {
        if let Some(Ok(editor)) = &*editor.read_untracked() {
            act(editor);
        }
    };
    let problem = move |Marker { message, range, .. }| {
        let select = move |_| with_editor(&|editor| editor.select(range));
        view! { <li><button on:click=select>{message}</button></li> }
    };
    let fix = move |Fix { title, edits, .. }| {
        let apply = move |_| with_editor(&|editor| editor.apply(&edits));
        view! { <button on:click=apply>{title}</button> }
    };
    let summary = move |Analysis { lines, markers, fixes }| {
        view! {
            <p>"Lines: " <output aria-label="Lines">{lines}</output></p>
            <ul aria-label="Problems">{markers.into_iter().map(problem).collect_view()}</ul>
            {fixes.into_iter().map(fix).collect_view()}
        }
    };
    let line = LocalResource::new(move || {
        engine.analysis.track();
        engine.ask(Query::Line(cursor.get().line))
    });
    view! {
        {move || engine.analysis.get().map(summary)}
        <p>
            "At the cursor: "
            <output aria-label="At the cursor">
                {move || line.get().flatten().map(|Answer::Line(text)| text)}
            </output>
        </p>
        <button on:click=move |_| with_editor(&|editor| editor.replace_text(EXAMPLE))>
            "Open the example"
        </button>
    }
}

#[component]
pub(crate) fn StatusLines(
    engine: Engine,
    connection: LocalResource<Connection>,
    saving: ReadSignal<Saving>,
) -> impl IntoView {
    let engine = move || match engine.status.get() {
        Status::Loading => "The engine is loading.".to_owned(),
        Status::Ready => "The engine is ready.".to_owned(),
        Status::Failed(reason) => reason,
    };
    let saving = move || match saving.get() {
        Saving::Done => "Saved.".to_owned(),
        Saving::Pending => "Saving…".to_owned(),
        Saving::Failed(error) => format!("Not saved. {error}"),
    };
    let connection = LocalResource::new(move || describe(connection.get()));
    view! {
        <p role="status" aria-label="Engine">{engine}</p>
        <p role="status" aria-label="Draft">{saving}</p>
        <p role="status" aria-label="Connection">{move || connection.get()}</p>
    }
}

async fn describe(connection: Option<Connection>) -> String {
    let place = match connection {
        None => return "Connecting…".to_owned(),
        Some(Connection::Offline { reason }) => return format!("Offline. {reason}"),
        Some(Connection::Sandbox(_)) => "the sandbox, which stores workflows and runs none".into(),
        Some(Connection::Server(endpoint)) => endpoint.address,
    };
    match ARGO.version().await {
        Ok(argo) => format!("Connected to Argo {} at {place}.", argo.version),
        Err(error) => error.to_string(),
    }
}
