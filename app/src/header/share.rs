//! The menu that makes a share link.

use leptos::ev::FocusEvent;
use leptos::prelude::*;

use crate::bench::Bench;
use crate::widgets::copy;
use crate::words::count;
use crate::workspace::Home;

/// Chat programs and mail clients start to cut links at about this length.
const LONG_LINK: usize = 8_000;
const FILES_NAMED: usize = 4;

#[component]
pub(super) fn Share() -> impl IntoView {
    let workspace = Bench::get().workspace;
    let (link, names) = workspace.share()?;
    let files = if (1..=FILES_NAMED).contains(&names.len()) { names.join(", ") } else { count(names.len(), "file") };
    let length = (link.len() > LONG_LINK)
        .then(|| format!("It is {} characters long, and some programs cut such links.", link.len()));
    let link = StoredValue::new(link);
    let copy = move |_| {
        copy(&link.read_value(), move |has_copied| {
            if has_copied {
                workspace.notices.tell("The link is copied.");
            } else {
                workspace.notices.fail("The browser does not let the page copy. Select the link and copy it.");
            }
        });
    };
    let select_all = |event: FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
    Some(view! {
        <p>"The link itself holds " {files} ", with your settings, overrides and assumptions. Nothing is uploaded."</p>
        <div class="link-row">
            <input readonly aria-label="Link" value=link.get_value() on:focus=select_all />
            <button class="primary" on:click=copy>"Copy"</button>
        </div>
        {(workspace.home == Home::Folder).then(|| view! { <p class="note">"The folder's other files, and its environment's context and assumptions, are left out."</p> })}
        {length.map(|length| view! { <p class="note warning">{length}</p> })}
    })
}
