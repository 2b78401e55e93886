//! What the user must know about the workspace or the file before going on.

use foresail_protocol::FileName;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::bench::Bench;
use crate::workspace::{Home, Workspace};

#[component]
pub(super) fn Banners() -> impl IntoView {
    let workspace = Bench::get().workspace;
    let faults = Memo::new(move |_| {
        let disk = workspace.disk.read();
        let outage = disk
            .outage
            .as_ref()
            .map(|reason| format!("The folder is out of reach, and your edits are kept here. {reason}"));
        let unreadable = workspace.active.get().and_then(|name| disk.files.get(&name)?.fault.clone());
        [outage, disk.fault.clone(), unreadable].into_iter().flatten().collect::<Vec<_>>()
    });
    view! {
        {(workspace.home == Home::Link).then(Shared)}
        {move || faults.get().into_iter().map(|fault| view! { <p class="banner failure" role="alert">{fault}</p> }).collect_view()}
        <Conflict />
    }
}

#[component]
fn Shared() -> impl IntoView {
    let workspace = Bench::get().workspace;
    view! {
        <div class="banner" role="status" aria-label="Shared link">
            <p>"You have opened a link. Your own drafts are untouched."</p>
            <button class="small" on:click=move |_| spawn_local(workspace.adopt())>"Add to my drafts"</button>
            <button class="small" on:click=|_| Workspace::go_home()>"Leave"</button>
        </div>
    }
}

#[component]
fn Conflict() -> impl IntoView {
    let workspace = Bench::get().workspace;
    let conflict = Memo::new(move |_| {
        // A file that can no longer be read has a banner of its own.
        let is_readable =
            |name: &FileName| workspace.disk.read().files.get(name).is_none_or(|file| file.fault.is_none());
        let name = workspace.active.get().filter(|name| workspace.is_in_conflict(name) && is_readable(name))?;
        Some((workspace.disk.read().text(&name).is_none(), name))
    });
    move || {
        let (is_gone, name) = conflict.get()?;
        let own = name.clone();
        Some(view! {
            <div class="banner warning" role="alert" aria-label="Conflict">
                <p>"This file was " {if is_gone { "deleted" } else { "changed" }} " on disk while you were editing it."</p>
                <button class="small" on:click=move |_| workspace.discard_edits(&own)>"Follow the disk"</button>
                <button class="small" on:click=move |_| workspace.keep_edits(&name)>"Keep mine"</button>
            </div>
        })
    }
}
