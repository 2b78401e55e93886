//! The left-hand pane: every file, the outline of one, and who calls the template under the cursor.

mod files;
mod outline;
mod tree;

use leptos::html::Ul;
use leptos::prelude::*;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use self::files::Files;
use self::outline::{Callers, Outline};
use crate::splitter::{Pane, Side};

pub(crate) const PANE: Pane = Pane { name: "sidebar", side: Side::Left };

#[component]
pub(crate) fn Sidebar() -> impl IntoView {
    view! {
        <aside class="sidebar" aria-label="Workspace" style=PANE.style()>
            <Files />
            <Outline />
            <Callers />
        </aside>
    }
}

/// The left padding of a row that lies in `depth` others.
fn indent(depth: usize) -> String {
    format!("calc(var(--space-3) + {}px)", depth * 12)
}

/// Scrolls a list to its current row whenever `current` changes.
fn keep_in_view<T: PartialEq + Send + Sync + 'static>(list: NodeRef<Ul>, current: Memo<T>) {
    Effect::new(move || {
        current.track();
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        let list = list.get();
        // By then the rows are drawn.
        request_animation_frame(move || {
            if let Some(row) = list.and_then(|list| list.query_selector("[aria-current=true]").ok()?) {
                row.scroll_into_view_with_scroll_into_view_options(&options);
            }
        });
    });
}
