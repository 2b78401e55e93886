//! The left-hand pane: every file, the outline of one, and who calls the template under the cursor.

mod files;
mod outline;
mod tree;

use leptos::prelude::*;

use self::files::Files;
use self::outline::{Callers, Outline};
use crate::splitter::{Pane, Side};

pub(crate) const PANE: Pane = Pane { name: "sidebar", side: Side::Left };
const ROW_HEIGHT: u16 = 24;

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
