//! The right-hand pane: which resource is previewed, and which view of it is shown.

use foresail_protocol::{FileSummary, Severity};
use leptos::prelude::*;

use crate::bench::{Bench, Shared};
use crate::changes::ChangesView;
use crate::cluster::{Reading, label};
use crate::engine::Status;
use crate::preview::{GraphView, Parameters, Pods};
use crate::schedule::ScheduleView;
use crate::tab::Tab;
use crate::watch::WatchView;
use crate::widgets::{Empty, Select};

#[component]
pub(crate) fn PreviewPane() -> impl IntoView {
    let bench = Bench::get();
    let is_stale = bench.of_analysis(|analysis| analysis.is_stale);
    let has_preview = bench.of_preview(|_| true);
    let view = move || match bench.tab.get() {
        Tab::Changes => ChangesView().into_any(),
        Tab::Watch => bench.watched.get().map(|workflow| view! { <WatchView workflow /> }).into_any(),
        _ if !has_preview.get() => Nothing().into_any(),
        Tab::Graph => GraphView().into_any(),
        Tab::Parameters => Parameters().into_any(),
        Tab::Pods => Pods().into_any(),
        Tab::Schedule => ScheduleView().into_any(),
    };
    let is_stale = Memo::new(move |_| is_stale.get() && bench.tab.get().is_of_preview());
    view! {
        <section class="preview" aria-label="Preview">
            <EngineStatus />
            <Toolbar />
            <NotKnown />
            <div class="view" class:stale=is_stale role="tabpanel" aria-label=move || bench.tab.get().name()>{view}</div>
            <Show when=move || is_stale.get()>
                <p class="note warning stale-note" role="status" aria-label="Stale">
                    <strong>"Stale."</strong> " The text cannot be read, so this is the last preview that could be made."
                </p>
            </Show>
        </section>
    }
}

#[component]
fn EngineStatus() -> impl IntoView {
    let status = Bench::get().engine.status;
    let (class, text) = (
        move || if matches!(status.get(), Status::Failed(_)) { "note failure" } else { "unseen" },
        move || match status.get() {
            Status::Loading => "The engine is loading.".to_owned(),
            Status::Ready => "The engine is ready.".to_owned(),
            Status::Failed(reason) => reason,
        },
    );
    view! { <p class=class role="status" aria-label="Engine">{text}</p> }
}

#[component]
fn NotKnown() -> impl IntoView {
    let Shared { cluster, objects, .. } = *Bench::get();
    move || {
        let unread = objects.readings().into_iter().filter(|(_, reading)| matches!(reading, Reading::NotKnown(_)));
        let labels: Vec<_> = unread.map(|(key, _)| label(&key)).collect();
        (!labels.is_empty() && cluster.identity.read().is_some()).then(|| {
            view! {
                <p class="note not-known" role="status" aria-label="Not known">
                    "Not known from the cluster: " {labels.join(", ")} ". "
                    <button class="link" popovertarget="connection-menu">"Why?"</button>
                </p>
            }
        })
    }
}

#[component]
fn Nothing() -> impl IntoView {
    let bench = Bench::get();
    let is_analysed = bench.of_analysis(|_| true);
    let is_broken = bench.of_analysis(move |analysis| {
        let file = &bench.selected.read().file;
        analysis.markers.iter().any(|marker| marker.severity == Severity::Error && marker.range.file == *file)
    });
    let advice = move || {
        if is_broken.get() {
            "The text cannot be read as a resource. Problems says why."
        } else {
            "Write or paste a Workflow, a CronWorkflow or a template, or pick an example under New."
        }
    };
    view! {
        <Show when=move || is_analysed.get() fallback=|| view! { <Empty title="Loading the engine…">""</Empty> }>
            <Empty title="Nothing to preview yet">
                <p>{advice}</p>
            </Empty>
        </Show>
    }
}

#[component]
fn Toolbar() -> impl IntoView {
    let bench = Bench::get();
    let pods = bench.of_preview(|preview| Some(preview.pod_count));
    let tab = move |tab: Tab| {
        view! {
            <button role="tab" hidden=move || tab == Tab::Watch && bench.watched.read().is_none() aria-selected=move || (bench.tab.get() == tab).to_string() on:click=move |_| bench.show_view(tab)>
                {tab.name()}
                {move || pods.get().filter(|_| tab == Tab::Pods).map(|pods| view! { <span class="count" aria-hidden="true">{pods}</span> })}
            </button>
        }
    };
    view! {
        <div class="toolbar">
            <div role="tablist" aria-label="Views">{Tab::ALL.map(tab)}</div>
            <ResourcePicker />
        </div>
    }
}

/// Offers the resources of the files in tabs.
#[component]
fn ResourcePicker() -> impl IntoView {
    let bench = Bench::get();
    let tabs = Memo::new(move |_| bench.workspace.draft.read().tabs.clone());
    let resources = bench.of_analysis(move |analysis| {
        let is_offered =
            |file: &&FileSummary| tabs.read().contains(&file.name) || file.name == bench.selected.read().file;
        let of_file = |file: &FileSummary| file.subjects.iter().map(|id| option(&file.name, id)).collect::<Vec<_>>();
        let mut options: Vec<_> = analysis.files.iter().filter(is_offered).flat_map(of_file).collect();
        // A stale preview's resource is no longer among them.
        let previewed = analysis.preview.as_ref().map(|preview| option(&preview.subject.key.file, &preview.subject.id));
        let missing = previewed.filter(|previewed| !options.contains(previewed));
        options.extend(missing);
        options
    });
    let value = bench.of_preview(|preview| option(&preview.subject.key.file, &preview.subject.id).0);
    let select = move |value: String| {
        if let Some((id, file)) = value.rsplit_once('\n') {
            bench.select(bench.key_of(&file.into(), id));
        }
    };
    view! {
        <Show when=move || !value.read().is_empty() && bench.tab.get().is_of_preview()>
            <Select label="Resource" options=resources value on_change=select />
        </Show>
    }
}

/// A resource's value and caption. Where the menu is narrow, it is the kind that is cut off.
fn option(file: &str, id: &str) -> (String, String) {
    let (kind, name) = id.split_once('/').unwrap_or_default();
    (format!("{id}\n{file}"), format!("{name} ({kind})"))
}
