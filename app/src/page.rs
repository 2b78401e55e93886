//! Wires the draft, the editor and the engine together.

use foresail_client::Connection;
use foresail_protocol::{Input, Position};
use leptos::html::Div;
use leptos::prelude::*;

use crate::draft::{Draft, KeptDraft};
use crate::engine::Engine;
use crate::marks::mark_previews;
use crate::monaco::{Editor, LoadError};
use crate::panel::{Panel, StatusLines};
use crate::server;

pub(crate) const EXAMPLE: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: nightly
spec:
  timezone: Europe/Berlin
";

/// The editor, once it is mounted.
pub(crate) type EditorSlot = RwSignal<Option<Result<Editor, LoadError>>, LocalStorage>;

#[component]
pub(crate) fn Page() -> impl IntoView {
    let engine = Engine::start();
    let connection = server::connection();
    let example = || Draft::of_one_file("workflow.yaml", EXAMPLE);
    let kept = LocalResource::new(move || KeptDraft::restore(example()));
    move || kept.get().map(|kept| view! { <Workbench engine connection kept /> })
}

#[component]
fn Workbench(engine: Engine, connection: LocalResource<Connection>, kept: KeptDraft) -> impl IntoView {
    let KeptDraft { draft, saving } = kept;
    let (cursor, set_cursor) = signal(Position { line: 1, column: 1 });
    let editor: EditorSlot = RwSignal::new_local(None);

    let parent = NodeRef::<Div>::new();
    parent.on_load(move |parent| {
        let text = draft.read_untracked().text().to_owned();
        let on_change = move |text| draft.write().set_text(text);
        let on_cursor = move |position| set_cursor.set(position);
        editor.set(Some(Editor::new(&parent, "Manifest", &text, on_change, on_cursor)));
    });

    Effect::new(move || engine.analyze(Input { text: draft.read().text().to_owned() }));
    Effect::new(move || {
        if let (Some(Ok(editor)), Some(analysis)) = (&*editor.read(), &*engine.analysis.read()) {
            editor.annotate(&analysis.markers, &analysis.fixes);
        }
    });
    mark_previews(move || matches!(*editor.read(), Some(Ok(_))) && engine.analysis.read().is_some());

    let failure = move || Some(editor.read().as_ref()?.as_ref().err()?.to_string());
    view! {
        <main>
            <div class="editor" node_ref=parent></div>
            <section class="panel" aria-label="Preview">
                <p role="alert">{failure}</p>
                <StatusLines engine connection saving />
                <Panel engine editor cursor />
            </section>
        </main>
    }
}
