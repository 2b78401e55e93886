//! The tree of files, with their problems, and a search by file or resource name.

use std::collections::BTreeSet;

use foresail_protocol::FileName;
use leptos::ev::KeyboardEvent;
use leptos::html::Input;
use leptos::prelude::*;

use super::tree::{Row, rows};
use super::{ROW_HEIGHT, indent};
use crate::bench::Bench;
use crate::icons;
use crate::ids;
use crate::long_list::LongList;
use crate::monaco::Editor;
use crate::words::{base_name, count};

#[component]
pub(super) fn Files() -> impl IntoView {
    let bench = Bench::get();
    let workspace = bench.workspace;
    let (search, closed) = (RwSignal::new(String::new()), RwSignal::new(BTreeSet::new()));
    let names = Memo::new(move |_| {
        let (files, disk) = (workspace.files.read(), workspace.disk.read());
        let is_unreadable = |name: &FileName| disk.files.get(name).is_some_and(|file| file.fault.is_some());
        files
            .iter()
            .filter(|file| file.text.is_some() || is_unreadable(&file.name))
            .map(|file| file.name.clone())
            .collect::<Vec<_>>()
    });
    let rows =
        Memo::new(move |_| rows(&names.read(), bench.engine.analysis.read().as_ref(), &search.read(), &closed.read()));
    let unsaved = Memo::new(move |_| workspace.unsaved());
    let open_first = move |event: KeyboardEvent| {
        if let Some(row) = rows.get_untracked().iter().find(|row| !row.is_folder && event.key() == "Enter") {
            event.prevent_default();
            open(bench, row);
            search.set(String::new());
        }
    };
    // Only another file moves the list, and not a folder that opens above this one.
    let current = Memo::new(move |_| {
        let active = workspace.active.get()?;
        rows.read_untracked().iter().position(|row| row.path == active)
    });
    let draw = move |row: Row| {
        if row.is_folder { folder(&row, closed).into_any() } else { view! { <File row unsaved /> }.into_any() }
    };
    // A row stays while it is unchanged, since it may be being renamed.
    let row = Callback::new(move |index: usize| {
        let row = Memo::new(move |_| rows.read().get(index).cloned());
        (move || row.get().map(draw)).into_any()
    });
    let title = move || Some(base_name(&workspace.disk.read().path).to_owned()).filter(|name| !name.is_empty());
    view! {
        <section class="files">
            <h2 title=move || workspace.disk.read().path.clone()>{move || title().unwrap_or_else(|| "Files".to_owned())}</h2>
            <input id=ids::FIND_FILE type="search" aria-label="Find a file or resource" placeholder="File or resource" autocomplete="off" bind:value=search on:keydown=open_first />
            <LongList attr:aria-label="Files" row_height=ROW_HEIGHT length=move || rows.read().len() row current />
            <Show when=move || rows.read().is_empty()>
                <p class="hint">{move || if search.read().is_empty() { "There are none yet." } else { "Nothing has that name." }}</p>
            </Show>
        </section>
    }
}

fn open(bench: Bench, row: &Row) {
    bench.show(&row.path);
    if let Some(resource) = row.matches.first() {
        bench.select(bench.key_of(&row.path, resource));
    }
    request_animation_frame(move || bench.with_editor(Editor::focus));
}

fn folder(row: &Row, closed: RwSignal<BTreeSet<FileName>>) -> impl IntoView + use<> {
    let path = StoredValue::new(row.path.clone());
    let toggle = move |_| {
        let mut closed = closed.write();
        if !closed.remove(&path.get_value()) {
            closed.insert(path.get_value());
        }
    };
    view! {
        <li>
            <button class="row folder" style:padding-left=indent(row.depth) aria-expanded=move || (!closed.read().contains(&path.get_value())).to_string() on:click=toggle>
                {icons::CHEVRON.view()}
                <span class="name">{base_name(&row.path).to_owned()}</span>
                {problem_count(row)}
            </button>
        </li>
    }
}

#[component]
fn File(row: Row, unsaved: Memo<Vec<FileName>>) -> impl IntoView {
    let (bench, is_renaming) = (Bench::get(), RwSignal::new(false));
    let (workspace, row) = (bench.workspace, StoredValue::new(row));
    let path = move || row.read_value().path.clone();
    let is_left_out = move || workspace.environment.read().skipped.iter().any(|name| **name == *path());
    let button = move || {
        let own = row.get_value();
        view! {
            <button
                class="row"
                class:left-out=is_left_out
                style:padding-left=indent(own.depth)
                title=move || format!("{}{}", path(), if is_left_out() { ", which this environment leaves out" } else { "" })
                aria-current=move || (workspace.active.get() == Some(path())).to_string()
                on:click=move |_| open(bench, &row.get_value())
            >
                <span class="name">{base_name(&own.path).to_owned()} {own.matches.iter().map(|id| view! { <small>{id.clone()}</small> }).collect_view()}</span>
                <Show when=move || unsaved.read().contains(&path())><span class="unsaved" role="img" aria-label="unsaved"></span></Show>
                {problem_count(&own)}
            </button>
            <Show when=move || workspace.owns(&path())>
                <span class="actions">
                    <button class="icon" aria-label=format!("Rename {}", path()) on:click=move |_| is_renaming.set(true)>{icons::PENCIL.view()}</button>
                    <button class="icon" aria-label=format!("Delete {}", path()) on:click=move |_| workspace.delete(&path())>{icons::TRASH.view()}</button>
                </span>
            </Show>
        }
    };
    view! { <li><Show when=move || is_renaming.get() fallback=button><NameField old=path() is_renaming /></Show></li> }
}

#[component]
fn NameField(old: FileName, is_renaming: RwSignal<bool>) -> impl IntoView {
    let (workspace, field, value) = (Bench::get().workspace, NodeRef::<Input>::new(), old.to_string());
    field.on_load(|field| request_animation_frame(move || field.select()));
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" => {
            is_renaming.set(false);
            workspace.rename(&old, &event_target_value(&event));
        }
        "Escape" => is_renaming.set(false),
        _ => {}
    };
    view! { <input node_ref=field aria-label="File name" spellcheck="false" value=value on:keydown=on_key on:blur=move |_| { is_renaming.try_set(false); } /> }
}

fn problem_count(row: &Row) -> impl IntoView + use<> {
    let (class, number, noun) =
        if row.errors > 0 { ("badge error", row.errors, "error") } else { ("badge warning", row.warnings, "warning") };
    (number > 0).then(|| view! { <span class=class role="img" aria-label=count(number, noun)>{number}</span> })
}
