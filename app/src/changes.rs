//! What the edits do to every run: a plan, as `foresail diff` prints it.

use foresail_protocol::{Answer, Changes, Difference, Query, Range, Rich};
use leptos::prelude::*;

use crate::bench::Bench;
use crate::source::problem;
use crate::widgets::{Empty, left_out, note, prose, rich};
use crate::words::{base_name, count};

const CHANGES_LISTED: usize = 200;
const NODES_LISTED: usize = 12;
/// A change that reaches more resources is listed with them folded away.
const RESOURCES_UNFOLDED: usize = 6;

#[component]
pub(crate) fn ChangesView() -> impl IntoView {
    let bench = Bench::get();
    // A diff cannot pause, so in a repository it waits until typing has, and the checks are done.
    let is_partial = bench.of_analysis(|analysis| analysis.is_partial);
    let answer = bench.answer(move || (!is_partial.get()).then_some(Query::Changes));
    let latest = Memo::new(move |last: Option<&Option<Changes>>| match answer.get() {
        Some(Answer::Changes(changes)) => Some(changes),
        _ => last.cloned().flatten(),
    });
    view! {
        <Show when=move || answer.read().is_none()>
            <p class="note comparing" role="status">"Comparing the runs…"</p>
        </Show>
        {move || latest.get().map(|changes| plan(bench, changes))}
    }
}

fn plan(bench: Bench, Changes { summary, changes, problems, notes }: Changes) -> AnyView {
    let baseline = if bench.workspace.disk.read().is_in_git { "git's HEAD" } else { "the files as they were opened" };
    let notes = notes.iter().map(|text| note("note", text)).collect_view();
    if changes.is_empty() && problems.is_empty() {
        return view! {
            <Empty title="No run changes">
                <p>"Edits are compared with " {baseline} ". Their effect on parameters, nodes, pods and fires shows here."</p>
                {notes}
            </Empty>
        }.into_any();
    }
    let more_problems = left_out(problems.len(), CHANGES_LISTED, "problem");
    let problems = (!problems.is_empty()).then(|| view! {
        <h3>"New problems"</h3>
        <ul class="new-problems" aria-label="New problems">{problems.into_iter().take(CHANGES_LISTED).map(|marker| problem(bench, marker)).collect_view()}</ul>
    });
    view! {
        <div class="scroll padded changes" tabindex="0">
            <p class="headline" role="status" aria-label="Summary of changes">{summary}</p>
            <p class="hint">"Against " {baseline} "."</p>
            {differences(bench, "Changes", changes)}
            {problems}
            {more_problems}
            {notes}
        </div>
    }
    .into_any()
}

pub(crate) fn differences(bench: Bench, label: &'static str, changes: Vec<Difference>) -> AnyView {
    let more = left_out(changes.len(), CHANGES_LISTED, "change");
    let listed = changes.into_iter().take(CHANGES_LISTED).map(|change| difference(bench, change));
    view! { <ul aria-label=label>{listed.collect_view()}</ul> {more} }.into_any()
}

fn difference(
    bench: Bench,
    Difference { title, path, values, more_values, cause, reaches }: Difference,
) -> impl IntoView {
    let link = move |cause: Range| {
        let label = format!("{}:{}", base_name(&cause.file), cause.start.line);
        view! { <button class="link" title=cause.file.to_string() on:click=move |_| bench.go_to(&cause)>{label}</button> }
    };
    let side = |class: &'static str, text: Rich| {
        (!text.is_empty()).then(|| view! { <p class=class><span class="value">{rich(text)}</span></p> })
    };
    let values = values.into_iter().map(|(old, new)| view! { {side("old", old)} {side("new", new)} }).collect_view();
    let nodes: usize = reaches.iter().map(|(_, nodes)| nodes.len()).sum();
    let resources = count(reaches.len(), "resource");
    let extent = if nodes == 0 { resources } else { format!("{} in {resources}", count(nodes, "node")) };
    let is_open = reaches.len() <= RESOURCES_UNFOLDED;
    let reach = |(resource, mut nodes): (String, Vec<String>)| {
        let more = nodes.drain(NODES_LISTED.min(nodes.len())..).count();
        nodes.extend((more > 0).then(|| format!("and {more} more")));
        view! { <dt>{resource}</dt><dd>{nodes.join(", ")}</dd> }
    };
    view! {
        <li class="change">
            <header><h3>{prose(&title)}</h3>{cause.map(link)}</header>
            {(!title.contains(&format!("`{path}`"))).then(|| view! { <code class="path">{path}</code> })}
            {values}
            {(more_values > 0).then(|| view! { <p class="hint">"And " {count(more_values, "other value")} "."</p> })}
            {(!reaches.is_empty()).then(|| view! { <details open=is_open><summary>{extent}</summary><dl>{reaches.into_iter().map(reach).collect_view()}</dl></details> })}
        </li>
    }
}
