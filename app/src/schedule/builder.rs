//! Each schedule in words and field by field. A change here is an edit to the text.

use foresail_protocol::{Answer, Change, Query, ScheduleEntry};
use leptos::prelude::*;

use super::of_schedule;
use crate::bench::Bench;
use crate::widgets::prose;

const PRESETS: [(&str, &str); 7] = [
    ("*/15 * * * *", "Every 15 minutes"),
    ("0 * * * *", "Every hour"),
    ("0 0 * * *", "Every midnight"),
    ("0 9 * * *", "Every morning"),
    ("0 9 * * 1-5", "On weekday mornings"),
    ("0 9 * * 1", "Every Monday"),
    ("0 0 1 * *", "On the first of the month"),
];

#[component]
pub(super) fn Builder() -> impl IntoView {
    // With no schedule yet, a preset adds the first.
    let count = of_schedule(|schedule| schedule.entries.len().max(1));
    view! {
        <For each=move || 0..count.get() key=|&index| index let:index>
            <Entry index />
        </For>
        <ZonePicker />
    }
}

#[component]
fn Entry(index: usize) -> impl IntoView {
    let bench = Bench::get();
    let entry = of_schedule(move |schedule| schedule.entries.get(index).cloned());
    let sentence = move || entry.get().map_or_else(|| prose("It has no schedule yet."), |entry| prose(&entry.sentence));
    let has_fields = Memo::new(move |_| entry.read().as_ref().is_some_and(|entry| !entry.fields.is_empty()));
    let preset = move |event| {
        let select = event_target::<web_sys::HtmlSelectElement>(&event);
        bench.edit(Change::Schedule { index, text: select.value() });
        select.set_selected_index(0);
    };
    let whole = move || view! { <code>{move || entry.get().map(|entry| entry.text)}</code> };
    view! {
        <div class="schedule" role="group" aria-label=format!("Schedule {}", index + 1)>
            <p class="sentence" class:invalid=move || entry.read().as_ref().is_some_and(|entry| !entry.is_valid)>{sentence}</p>
            <div class="cron-fields">
                <Show when=move || has_fields.get() fallback=whole>
                    {(0..5).map(|place| view! { <CronField index place entry /> }).collect_view()}
                </Show>
                <select aria-label="Preset" on:change=preset>
                    <option selected disabled>"Presets"</option>
                    {PRESETS.map(|(schedule, caption)| view! { <option value=schedule>{caption}</option> })}
                </select>
            </div>
        </div>
    }
}

#[component]
fn CronField(index: usize, place: usize, entry: Memo<Option<ScheduleEntry>>) -> impl IntoView {
    let bench = Bench::get();
    let field = Memo::new(move |_| entry.get()?.fields.into_iter().nth(place));
    let is_under_cursor = move || {
        field
            .get()
            .and_then(|field| field.range)
            .is_some_and(|range| bench.cursor.read().as_ref().is_some_and(|cursor| range.touches(cursor)))
    };
    let is_at_fault = move || field.get().is_some_and(|field| field.is_at_fault).to_string();
    let text = Memo::new(move |_| field.get().map(|field| field.text).unwrap_or_default());
    let change = move |event| {
        let typed: String = event_target_value(&event).split_whitespace().collect();
        let typed = if typed.is_empty() { "*".to_owned() } else { typed };
        let fields = entry.get_untracked().map(|entry| entry.fields).unwrap_or_default().into_iter().enumerate();
        let words: Vec<_> = fields.map(|(at, field)| if at == place { typed.clone() } else { field.text }).collect();
        bench.edit(Change::Schedule { index, text: words.join(" ") });
    };
    view! {
        <label class="field" class:current=is_under_cursor>
            <input spellcheck="false" autocomplete="off" aria-invalid=is_at_fault prop:value=text on:change=change />
            <span>{move || field.get().map(|field| field.label)}</span>
        </label>
    }
}

#[component]
fn ZonePicker() -> impl IntoView {
    let bench = Bench::get();
    let (is_wanted, set_wanted) = signal(false);
    let zones = bench.answer(move || is_wanted.get().then_some(Query::Zones));
    let options = move || {
        let Some(Answer::Zones(zones)) = zones.get() else { return None };
        Some(zones.into_iter().map(|zone| view! { <option value=zone></option> }).collect_view())
    };
    let change = move |event| {
        let zone = Some(event_target_value(&event).trim().to_owned()).filter(|zone| !zone.is_empty());
        bench.edit(Change::Timezone(zone.unwrap_or_else(|| "UTC".to_owned())));
    };
    let (written, note) =
        (of_schedule(|schedule| schedule.timezone.clone()), of_schedule(|schedule| schedule.zone_note.clone()));
    view! {
        <div class="zone">
            <label class="field">
                <span>"Time zone"</span>
                <input list="zones" spellcheck="false" placeholder="Search zones" prop:value=written on:focus=move |_| set_wanted.set(true) on:change=change />
                <datalist id="zones">{options}</datalist>
            </label>
            <Show when=move || written.read().is_empty()><p class="hint">{note}</p></Show>
        </div>
    }
}
