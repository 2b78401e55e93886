//! When a CronWorkflow fires.

mod builder;
mod calendar;
mod fires;
mod impact;
mod suspension;

use foresail_protocol::{Answer, Change, Query, Schedule};
use leptos::prelude::*;

use self::builder::Builder;
use self::calendar::Month;
use self::fires::NextFires;
pub(crate) use self::impact::{Comparison, Verdict};
use self::suspension::Suspension;
use crate::bench::Bench;
use crate::widgets::{Empty, prose};

#[component]
pub(crate) fn ScheduleView() -> impl IntoView {
    let has_schedule = of_schedule(|_| true);
    let answer = Bench::get().answer(move || has_schedule.get().then_some(Query::Policies));
    let policies = move || if let Some(Answer::Policies(policies)) = answer.get() { policies } else { Vec::new() };
    view! {
        <Show when=move || has_schedule.get() fallback=NoSchedule>
            <div class="scroll padded">
                <Builder />
                <Suspension />
                <Verdict />
                <Comparison />
                <NextFires />
                <Month />
                <h3>"Policies"</h3>
                <ul class="policies" aria-label="Policies">
                    {move || policies().into_iter().map(|policy| view! { <li>{prose(&policy)}</li> }).collect_view()}
                </ul>
            </div>
        </Show>
    }
}

#[component]
fn NoSchedule() -> impl IntoView {
    let bench = Bench::get();
    let is_workflow = bench.of_preview(|preview| preview.subject.object.kind == "Workflow");
    view! {
        <Empty title="This resource has no schedule">
            <p>"Only a CronWorkflow runs by itself."</p>
            <Show when=move || is_workflow.get()>
                <button on:click=move |_| bench.edit(Change::IntoCronWorkflow)>"Turn it into a CronWorkflow"</button>
            </Show>
        </Empty>
    }
}

fn of_schedule<T>(pick: impl Fn(&Schedule) -> T + Send + Sync + 'static) -> Memo<T>
where
    T: Default + PartialEq + Send + Sync + 'static,
{
    Bench::get().of_preview(move |preview| preview.schedule.as_ref().map(&pick).unwrap_or_default())
}
