//! The layout: the text and its problems on the left, and the previews on the right.

use leptos::html::Div;
use leptos::prelude::*;

use crate::bench::{Bench, Cluster};
use crate::draft::{Draft, KeptDraft, Saving};
use crate::engine::Engine;
use crate::examples::EXAMPLES;
use crate::header::Header;
use crate::marks::mark_previews;
use crate::monaco::Editor;
use crate::preview::PreviewPane;
use crate::problems::Problems;

#[component]
pub(crate) fn Page() -> impl IntoView {
    let (engine, cluster) = (Engine::start(), Cluster::connect());
    let kept = LocalResource::new(|| KeptDraft::restore(Draft::of_one_file("workflow.yaml", EXAMPLES[0].text)));
    move || kept.get().map(|kept| view! { <Workbench engine cluster kept /> })
}

#[component]
fn Workbench(engine: Engine, cluster: Cluster, kept: KeptDraft) -> impl IntoView {
    let bench = Bench::provide(engine, cluster, kept.draft);
    mark_previews(move || matches!(*bench.editor.read(), Some(Ok(_))) && engine.analysis.read().is_some());
    view! {
        <Header />
        <main>
            <div class="source">
                <TextEditor />
                <Problems>
                    <DraftStatus saving=kept.saving />
                </Problems>
            </div>
            <PreviewPane />
        </main>
    }
}

#[component]
fn TextEditor() -> impl IntoView {
    let Bench { draft, editor, cursor, engine, .. } = Bench::get();
    let parent = NodeRef::<Div>::new();
    parent.on_load(move |parent| {
        let text = draft.read_untracked().text().to_owned();
        let on_change = move |text| draft.write().set_text(text);
        let on_cursor = move |position| cursor.set(position);
        let on_open = move || draft.write().mark_opened();
        editor.set(Some(Editor::new(&parent, "Manifest", &text, on_change, on_cursor, on_open)));
    });
    Effect::new(move || {
        if let (Some(Ok(editor)), Some(analysis)) = (&*editor.read(), &*engine.analysis.read()) {
            editor.annotate(&analysis.markers, &analysis.fixes);
        }
    });
    let failure = move || Some(editor.read().as_ref()?.as_ref().err()?.to_string());
    view! {
        {move || failure().map(|reason| view! { <p class="note failure" role="alert">{reason}</p> })}
        <div class="editor" node_ref=parent></div>
    }
}

#[component]
fn DraftStatus(saving: ReadSignal<Saving>) -> impl IntoView {
    let text = move || match saving.get() {
        Saving::Done => "Saved.".to_owned(),
        Saving::Pending => "Saving…".to_owned(),
        Saving::Failed(error) => format!("Not saved. {error}"),
    };
    let has_failed = move || matches!(saving.get(), Saving::Failed(_));
    view! { <p class="draft-status" class:failed=has_failed role="status" aria-label="Draft">{text}</p> }
}
