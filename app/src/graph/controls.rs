//! Search, zoom and fit.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::Graph;
use super::camera::Camera;
use crate::icons::{self, Icon};

const ZOOM_STEP: f64 = 1.25;

#[component]
pub(super) fn Controls(graph: Graph) -> impl IntoView {
    let zoom = move |factor| {
        if let Some(size) = untrack(|| graph.size()) {
            graph.camera.update(|camera| *camera = camera.zoomed(factor, (0.0, size.height / 2.0)));
        }
    };
    let fit = move || {
        if let Some(size) = untrack(|| graph.size()) {
            graph.camera.set(Camera::fitting(&graph.drawing.read_untracked().layout, size));
        }
    };
    view! {
        <Search graph />
        <div class="zoom">
            {button("Zoom in", icons::PLUS, move || zoom(ZOOM_STEP))}
            {button("Zoom out", icons::MINUS, move || zoom(ZOOM_STEP.recip()))}
            {button("Fit the graph", icons::FIT, fit)}
        </div>
    }
}

fn button(label: &'static str, icon: Icon, act: impl Fn() + 'static) -> impl IntoView {
    view! { <button class="icon" aria-label=label title=label on:click=move |_| act()>{icon.view()}</button> }
}

/// Marks what it finds. Enter selects each in turn, and unfolds what it lies in.
#[component]
fn Search(graph: Graph) -> impl IntoView {
    let found = graph.found;
    let visited = RwSignal::new(None::<usize>);
    let on_input = move |event| {
        graph.search.set(event_target_value(&event));
        visited.set(None);
    };
    let next = move |event: KeyboardEvent| {
        let found = found.get_untracked();
        if event.key() != "Enter" || found.is_empty() {
            return;
        }
        let index = visited.get_untracked().map_or(0, |last| (last + 1) % found.len());
        visited.set(Some(index));
        graph.unfold_to(found[index]);
        graph.camera.update(|camera| *camera = camera.legible());
        let node = graph.parts.read_untracked()[found[index]].node.clone();
        graph.on_select.run(node);
        graph.reveal_selected.notify();
    };
    let tally = move || match (visited.get(), found.read().len()) {
        _ if graph.search.read().trim().is_empty() => String::new(),
        (Some(index), count) if index < count => format!("{} of {count}", index + 1),
        (_, count) => format!("{count} found"),
    };
    view! {
        <div class="search">
            <input type="search" aria-label="Find a node" placeholder="Find a node" autocomplete="off" on:input=on_input on:keydown=next />
            <span class="hint" role="status" aria-label="Nodes found">{tally}</span>
        </div>
    }
}
