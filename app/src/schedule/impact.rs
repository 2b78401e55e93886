//! What applying the text does to the CronWorkflow that the cluster holds.

use foresail_protocol::{Fires, Impact};
use leptos::prelude::*;

use super::of_schedule;
use crate::widgets::prose;

#[component]
pub(crate) fn Verdict() -> impl IntoView {
    let impact = of_schedule(|schedule| schedule.impact.clone());
    move || {
        let Impact { runs_now, headline, reason, next, .. } = impact.get()?;
        Some(view! {
            <p class="note verdict" class:warning=runs_now role="status" aria-label="Verdict">
                <strong>{headline}</strong> " " {prose(&reason)} " " {next}
            </p>
        })
    }
}

#[component]
pub(crate) fn Comparison() -> impl IntoView {
    let sides = of_schedule(|schedule| {
        schedule.impact.clone().map(|impact| (impact.before, impact.after)).filter(|(before, after)| before != after)
    });
    let side = |title: &'static str, Fires { rows, end }| {
        view! {
            <div>
                <h4>{title}</h4>
                <ul aria-label=title>
                    {rows.into_iter().map(|fire| view! { <li>{fire.in_zone}</li> }).collect_view()}
                    {end.map(|end| view! { <li class="hint">{prose(&end)}</li> })}
                </ul>
            </div>
        }
    };
    move || {
        sides.get().map(|(before, after)| view! { <div class="comparison">{side("Before the edit", before)} {side("After the edit", after)}</div> })
    }
}
