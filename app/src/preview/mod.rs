//! The right-hand pane: which resource is previewed, and the views of it.

mod assume;
mod node;
mod nodes;
mod overrides;
mod parameters;
mod pod;
mod provenance;

use leptos::prelude::*;

use self::nodes::Pods;
use self::parameters::Parameters;
use crate::bench::{Bench, Tab};
use crate::engine::Status;
use crate::schedule::ScheduleView;
use crate::widgets::{Empty, Select, plain_options};

#[component]
pub(crate) fn PreviewPane() -> impl IntoView {
    let bench = Bench::get();
    let is_stale = bench.of_analysis(|analysis| analysis.is_stale);
    let has_preview = bench.of_preview(|_| true);
    let view = move || match bench.tab.get() {
        Tab::Parameters => Parameters().into_any(),
        Tab::Pods => Pods().into_any(),
        Tab::Schedule => ScheduleView().into_any(),
    };
    view! {
        <section class="preview" aria-label="Preview">
            <EngineStatus />
            <Show when=move || has_preview.get() fallback=Nothing>
                <Toolbar />
                <Show when=move || is_stale.get()>
                    <p class="note warning stale-note" role="status" aria-label="Stale">
                        <strong>"Stale."</strong> " The text cannot be read, so this is the last preview that could be made."
                    </p>
                </Show>
                <div class="view" class:stale=is_stale role="tabpanel" aria-label=move || format!("{:?}", bench.tab.get())>{view}</div>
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
fn Nothing() -> impl IntoView {
    let is_analysed = Bench::get().of_analysis(|_| true);
    view! {
        <Show when=move || is_analysed.get() fallback=|| view! { <Empty title="Loading the engine…">""</Empty> }>
            <Empty title="Nothing to preview yet">
                <p>"Write or paste a Workflow, a CronWorkflow or a template, or open one of the examples."</p>
            </Empty>
        </Show>
    }
}

#[component]
fn Toolbar() -> impl IntoView {
    let bench = Bench::get();
    let subjects = bench.of_preview(|preview| preview.subjects.clone());
    let select = move |id: String| {
        let is_first = subjects.read_untracked().first() == Some(&id);
        bench.set(|settings| settings.selected = (!is_first).then_some(id));
        bench.fire.set(None);
    };
    let pods = bench.of_preview(|preview| preview.pod_count);
    let tab = move |tab: Tab| {
        view! {
            <button role="tab" aria-selected=move || (bench.tab.get() == tab).to_string() on:click=move |_| bench.tab.set(tab)>
                {format!("{tab:?}")}
                {(tab == Tab::Pods).then(|| view! { <span class="count" aria-hidden="true">{pods}</span> })}
            </button>
        }
    };
    view! {
        <div class="toolbar">
            <div role="tablist" aria-label="Views">{[Tab::Parameters, Tab::Pods, Tab::Schedule].map(tab)}</div>
            <Select
                label="Resource"
                options=Signal::derive(move || plain_options(&subjects.read()))
                value=bench.of_preview(|preview| preview.subject.id.clone())
                on_change=select
            />
        </div>
    }
}
