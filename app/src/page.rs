//! The layout: the files, the text with its problems, and the previews, side by side.

use leptos::prelude::*;

use crate::appearance::Appearance;
use crate::bench::{Bench, Dialog};
use crate::browse::BrowseDialog;
use crate::cluster::Cluster;
use crate::engine::Engine;
use crate::header::Header;
use crate::marks::mark_previews;
use crate::notice::{NoticeView, Notices};
use crate::preview_pane::PreviewPane;
use crate::sidebar::{self, Sidebar};
use crate::source::{self, SourcePane};
use crate::splitter::Splitter;
use crate::submit::SubmitDialog;
use crate::workspace::Workspace;

/// More files than these, opened at once, are left in the sidebar.
const TABS_AT_ONCE: usize = 8;

#[component]
pub(crate) fn Page() -> impl IntoView {
    let (engine, cluster, appearance) = (Engine::start(), Cluster::connect(), Appearance::restore());
    let (owner, notices) = (Owner::current().unwrap_or_default(), Notices::default());
    let workspace = LocalResource::new(move || Workspace::open(owner.clone(), notices));
    view! {
        {move || workspace.get().map(|workspace| view! { <Workbench engine cluster workspace appearance /> })}
        <NoticeView notices />
    }
}

#[component]
fn Workbench(
    engine: Engine,
    cluster: Cluster,
    workspace: Workspace,
    appearance: RwSignal<Appearance>,
) -> impl IntoView {
    let bench = Bench::provide(engine, cluster, workspace, appearance);
    mark_previews(move || matches!(*bench.editor.read(), Some(Ok(_))) && engine.analysis.read().is_some());
    workspace.receive_files(move |names, is_folder| {
        let is_many = is_folder || names.len() > TABS_AT_ONCE;
        if is_many {
            appearance.write().sidebar = Some(true);
        }
        bench.open(if is_many { names.get(..1).unwrap_or_default() } else { names });
    });
    let dialog = move || {
        bench.dialog.get().map(|dialog| match dialog {
            Dialog::Browse => BrowseDialog().into_any(),
            Dialog::Submit(errand) => view! { <SubmitDialog errand /> }.into_any(),
        })
    };
    view! {
        <Header />
        <main>
            <Show when=move || bench.has_sidebar()>
                <Sidebar />
                <Splitter pane=sidebar::PANE />
            </Show>
            <SourcePane />
            <Splitter pane=source::PANE />
            <PreviewPane />
        </main>
        {dialog}
    }
}
