//! The next fires, on three clocks. Each is a run that the other views can show.

use foresail_protocol::{Fire, Instant, Purpose};
use leptos::prelude::*;

use super::of_schedule;
use crate::bench::{Bench, Clock};
use crate::submit_button::SubmitButton;
use crate::widgets::prose;

#[component]
pub(super) fn NextFires() -> impl IntoView {
    let bench = Bench::get();
    let rows = of_schedule(|schedule| schedule.fires.rows.clone());
    let end = of_schedule(|schedule| schedule.fires.end.clone());
    let previewed = of_schedule(|schedule| schedule.previewed);
    let row = move |Fire { at, in_zone, utc, is_estimate, caveat }| {
        view! {
            <tr>
                <td>
                    <label class="switch">
                        <input type="radio" name="fire" prop:checked=move || previewed.get() == at on:change=move |_| bench.fire.set(Some(at)) />
                        {in_zone}
                    </label>
                </td>
                <td>{Clock::format_local(at, is_estimate)}</td>
                <td>{utc}</td>
                <td class="hint">{move || countdown(at - bench.clock.now.get())} {caveat.map(|caveat| view! { <span class="tag">{caveat}</span> })}</td>
            </tr>
        }
    };
    view! {
        <header class="section-header">
            <h3>"Next fires"</h3>
            <label class="switch">"From" <input type="date" bind:value=bench.fires_from /></label>
            <SubmitButton purpose=Purpose::Run />
        </header>
        <Show when=move || !rows.read().is_empty()>
            <table class="fires" aria-label="Next fires">
                <thead><tr><th>{of_schedule(|schedule| schedule.zone.clone())}</th><th>"Yours"</th><th>"UTC"</th><th>"Starts"</th></tr></thead>
                <tbody><For each=move || rows.get() key=|fire| (fire.at, fire.in_zone.clone(), fire.caveat.clone()) children=row /></tbody>
            </table>
        </Show>
        {move || end.get().map(|end| view! { <p class="note">{prose(&end)}</p> })}
        <p class="hint" hidden=move || rows.read().is_empty()>"Parameters and Pods show the run of the selected fire."</p>
    }
}

fn countdown(seconds: Instant) -> String {
    let size = seconds.abs();
    let span = match (size / 86_400, size / 3600 % 24, size / 60 % 60) {
        (0, 0, minutes) => format!("{minutes} min {} s", size % 60),
        (0, hours, minutes) => format!("{hours} h {minutes} min"),
        (days, hours, _) => format!("{days} d {hours} h"),
    };
    if seconds < 0 { format!("{span} ago") } else { format!("in {span}") }
}
