//! A month of fires and clock changes, for every CronWorkflow in the text.

use foresail_protocol::{Answer, Calendar, Day, Query};
use leptos::prelude::*;

use super::of_schedule;
use crate::bench::Bench;

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/// The stylesheet has this many colours for CronWorkflows.
const COLOURS: usize = 5;

#[component]
pub(super) fn Month() -> impl IntoView {
    let bench = Bench::get();
    let first = of_schedule(|schedule| schedule.month);
    // How far the user has paged, and from which month. Moving the start date starts afresh.
    let (paged, set_paged) = signal((first.get_untracked(), 0));
    let offset = move || Some(paged.get()).filter(|(from, _)| *from == first.get()).map_or(0, |(_, offset)| offset);
    let page = move |months: i32| set_paged.set(untrack(|| (first.get(), offset() + months)));
    let answer = bench.answer(move || {
        let (year, month) = first.get();
        let months = year * 12 + month.cast_signed() - 1 + offset();
        Some(Query::Calendar { year: months.div_euclid(12), month: months.rem_euclid(12).cast_unsigned() + 1 })
    });
    let calendar = move || if let Some(Answer::Calendar(calendar)) = answer.get() { Some(calendar) } else { None };
    view! {
        <header class="section-header">
            <h3 aria-live="polite">{move || calendar().map(|calendar| calendar.title)}</h3>
            <button class="small" aria-label="Previous month" on:click=move |_| page(-1)>"‹"</button>
            <button class="small" aria-label="Next month" on:click=move |_| page(1)>"›"</button>
        </header>
        {move || calendar().map(|calendar| grid(bench, calendar))}
    }
}

fn grid(bench: Bench, Calendar { crons, blanks, days, .. }: Calendar) -> impl IntoView {
    let legend = (crons.len() > 1).then(|| {
        let names =
            crons.iter().enumerate().map(|(which, name)| view! { <span class=colour(which)>{name.clone()}</span> });
        view! { <p class="legend">{names.collect_view()}</p> }
    });
    let collision = days.iter().find_map(|day| day.collision.clone());
    let cell = |Day { number, date, is_today, fires, collision, clock_change }| {
        let fire = |(which, times): (usize, String)| view! { <span class=colour(which) title=crons.get(which).cloned()>{times}</span> };
        view! {
            <button class="day" class:today=is_today data-date=date.clone() title="List the fires from this day" on:click=move |_| bench.fires_from.set(date.clone())>
                <span class="number">{number}</span>
                {fires.into_iter().map(fire).collect_view()}
                {collision.map(|who| view! { <span class="remark" title=who>"Same minute"</span> })}
                {clock_change.map(|change| view! { <span class="remark">{change}</span> })}
            </button>
        }
    };
    view! {
        <div class="calendar" role="group" aria-label="Calendar">
            {WEEKDAYS.map(|name| view! { <span class="weekday">{name}</span> })}
            {(0..blanks).map(|_| view! { <span></span> }).collect_view()}
            {days.into_iter().map(cell).collect_view()}
        </div>
        {legend}
        {collision.map(|who| view! { <p class="note">{who} "."</p> })}
    }
}

fn colour(which: usize) -> String {
    format!("cron colour-{}", which % COLOURS)
}
