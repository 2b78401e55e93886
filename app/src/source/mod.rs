//! The middle pane: the tabs, the text, and its problems.

mod banners;
mod host;
mod problems;
mod tabs;

use foresail_protocol::File;
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;

use self::banners::Banners;
use self::host::Host;
use self::problems::Problems;
pub(crate) use self::problems::problem;
use self::tabs::Tabs;
use crate::bench::{Bench, Shared};
use crate::commands::{self, GALLERY, OPEN_FILES};
use crate::draft::Saving;
use crate::monaco::Editor;
use crate::splitter::{Pane, Side, Splitter};
use crate::widgets::Empty;
use crate::workspace::Home;

pub(crate) const PANE: Pane = Pane { name: "text", side: Side::Left };
const PROBLEMS: Pane = Pane { name: "problems", side: Side::Below };

#[component]
pub(crate) fn SourcePane() -> impl IntoView {
    view! {
        <section class="source" aria-label="Text" style=PANE.style()>
            <div class="file-bar"><Tabs /><Banners /></div>
            <TextEditor />
            <Splitter pane=PROBLEMS />
            <Problems attr:style=PROBLEMS.style()><DraftStatus /></Problems>
        </section>
    }
}

#[component]
fn TextEditor() -> impl IntoView {
    let bench = Bench::get();
    let Shared { workspace, editor, engine, appearance, .. } = *bench;
    let parent = NodeRef::<Div>::new();
    let typed = StoredValue::new(None);
    parent.on_load(move |parent| {
        spawn_local(async move {
            editor.set(Some(Editor::load(&parent, "Manifest", &commands::ALL, Host { bench, typed }.into()).await));
        });
    });
    Effect::new(move |known: Option<Vec<File>>| {
        let (files, active) = (workspace.files.get(), workspace.active.get());
        editor.track();
        let typed = typed.write_value().take();
        let is_current = |old: &&File| {
            let typed = typed.as_ref().filter(|(name, _)| *name == old.name).map(|(_, text)| &**text);
            let at = files.binary_search_by(|file| file.name.cmp(&old.name));
            at.is_ok_and(|at| files[at].has_text(typed.or(old.text.as_deref())))
        };
        bench.with_editor(|editor| {
            known.iter().flatten().filter(|old| !is_current(old)).for_each(|old| editor.refresh(&old.name));
            editor.show(active.as_deref());
        });
        files
    });
    let has_hints = Memo::new(move |_| !appearance.read().hide_hints);
    Effect::new(move || {
        if let (Some(Ok(editor)), Some(analysis)) = (&*editor.read(), &*engine.analysis.read()) {
            editor.annotate(&analysis.markers, has_hints.get());
        }
    });
    let failure = move || Some(editor.read().as_ref()?.as_ref().err()?.to_string());
    view! {
        {move || failure().map(|reason| view! { <p class="note failure" role="alert">{reason}</p> })}
        <div class="editor" class:blank=move || workspace.active.read().is_none()>
            <div class="monaco" node_ref=parent></div>
            <Show when=move || workspace.active.read().is_none()><NoFile /></Show>
        </div>
    }
}

#[component]
fn NoFile() -> impl IntoView {
    let bench = Bench::get();
    let advice = move || {
        if bench.workspace.files.read().is_empty() {
            "Drop or paste manifests here, or a whole folder."
        } else {
            "Pick one in the sidebar."
        }
    };
    view! {
        <div class="no-file">
            <Empty title="No file is open">
                <p>{advice}</p>
                <div class="fields">
                    {[GALLERY, OPEN_FILES].map(|command| view! { <button on:click=move |_| (command.run)(bench)>{command.label}</button> })}
                </div>
            </Empty>
        </div>
    }
}

#[component]
fn DraftStatus() -> impl IntoView {
    let workspace = Bench::get().workspace;
    let text = move || match (workspace.saving.get(), workspace.home) {
        (Saving::Failed(error), Home::Folder) => format!("Unsaved edits will not survive a reload. {error}"),
        (Saving::Failed(error), _) => format!("Not saved. {error}"),
        (_, Home::Folder) => String::new(),
        (Saving::Done, _) => "Saved.".to_owned(),
        (Saving::Pending, _) => "Saving…".to_owned(),
    };
    let has_failed = move || matches!(workspace.saving.get(), Saving::Failed(_));
    view! {
        <p class="draft-status" class:failed=has_failed role="status" aria-label="Draft">{text}</p>
        <Show when=has_failed>
            <button class="small" on:click=move |_| workspace.download_all()>"Download the files"</button>
        </Show>
    }
}
