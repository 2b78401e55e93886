//! The problems of the file in the editor, then the other files' errors and warnings, each with its fixes.

use foresail_protocol::{Fix, Marker, Severity};
use leptos::prelude::*;

use crate::bench::Bench;
use crate::long_list::{LongList, redrawn};
use crate::widgets::prose;
use crate::words::{base_name, count, filled};

#[component]
pub(super) fn Problems(children: Children) -> impl IntoView {
    let bench = Bench::get();
    let found = bench.of_analysis(move |analysis| {
        let active = bench.workspace.active.get();
        let is_elsewhere = |marker: &Marker| Some(&marker.range.file) != active.as_ref();
        let mut markers = analysis.markers.clone();
        markers.retain(|marker| marker.severity != Severity::Info || !is_elsewhere(marker));
        markers.sort_by_key(|marker| (is_elsewhere(marker), marker.severity as u8));
        markers
    });
    let is_partial = bench.of_analysis(|analysis| analysis.is_partial);
    let tally = move || {
        let markers = found.read();
        let of = |severity, noun| {
            Some(markers.iter().filter(|marker| marker.severity == severity).count())
                .filter(|&number| number > 0)
                .map(|number| count(number, noun))
        };
        let parts: Vec<_> =
            [of(Severity::Error, "error"), of(Severity::Warning, "warning"), of(Severity::Info, "note")]
                .into_iter()
                .flatten()
                .collect();
        match (parts.join(", "), is_partial.get()) {
            (tally, true) => format!("Checking other files… {tally}"),
            (tally, false) => filled(tally).unwrap_or_else(|| "None".to_owned()),
        }
    };
    let elsewhere = Memo::new(move |_| {
        let active = bench.workspace.active.read();
        found.read().iter().filter(|marker| Some(&marker.range.file) != active.as_ref()).count()
    });
    let lists_others = RwSignal::new(false);
    let length = move || found.read().len() - if lists_others.get() { 0 } else { elsewhere.get() };
    let row = redrawn(move |index| Some(problem(bench, found.read().get(index)?.clone()).into_any()));
    view! {
        <section class="problems" aria-labelledby="problems-title">
            <header>
                <h2 id="problems-title">"Problems"</h2>
                <p role="status" aria-label="Problem count">{tally}</p>
                <Show when=move || elsewhere.get() != 0>
                    <button class="link" aria-expanded=move || lists_others.get().to_string() on:click=move |_| *lists_others.write() ^= true>
                        {move || if lists_others.get() { "Hide " } else { "Show " }} {elsewhere} " in other files"
                    </button>
                </Show>
                {children()}
            </header>
            <LongList attr:aria-label="Problems" row_height=32 length row />
        </section>
    }
}

pub(crate) fn problem(bench: Bench, Marker { severity, message, code, range, fixes }: Marker) -> impl IntoView {
    let severity = match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    };
    let is_elsewhere = bench.workspace.active.read().as_ref() != Some(&range.file);
    let place = if is_elsewhere {
        format!("{}:{}", base_name(&range.file), range.start.line)
    } else {
        range.start.line.to_string()
    };
    let fix = move |Fix { title, edits }| {
        view! { <button class="small" on:click=move |_| bench.fix(&edits)>{prose(&title)}</button> }
    };
    view! {
        <li>
            <button class="problem" on:click=move |_| bench.go_to(&range)>
                <span class=format!("severity {severity}") role="img" aria-label=severity></span>
                <span class="message">{prose(&message)}</span>
                <span class="place"><span class="code">{code} " · "</span> {place}</span>
            </button>
            {(!fixes.is_empty()).then(|| view! { <div class="fixes">{fixes.into_iter().map(fix).collect_view()}</div> })}
        </li>
    }
}
