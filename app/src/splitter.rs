//! The line between two panes, which resizes one of them.

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

use crate::bench::Bench;

const SMALLEST: f64 = 8.0;
const LARGEST: f64 = 80.0;
const STEP: f64 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Above,
    Below,
}

/// A pane that can be resized, and the side of its splitter on which it lies.
#[derive(Clone, Copy)]
pub(crate) struct Pane {
    pub(crate) name: &'static str,
    pub(crate) side: Side,
}

impl Pane {
    fn share(self, bench: Bench) -> Option<f64> {
        bench.appearance.read().panes.get(self.name).map(|share| share.clamp(SMALLEST, LARGEST))
    }

    /// Its inline style, which is empty until it is resized.
    pub(crate) fn style(self) -> impl Fn() -> String + Send {
        let bench = Bench::get();
        move || self.share(bench).map(|share| format!("flex: 0 0 {share}%; max-height: none")).unwrap_or_default()
    }
}

#[component]
pub(crate) fn Splitter(pane: Pane) -> impl IntoView {
    let (bench, line) = (Bench::get(), NodeRef::<Div>::new());
    // The pane's size as drawn, and the room that it shares.
    let measure = move || {
        let line = line.get()?;
        let own = if pane.side == Side::Below { line.next_element_sibling() } else { line.previous_element_sibling() };
        let size = |element: web_sys::Element| {
            if pane.side == Side::Left { element.client_width() } else { element.client_height() }
        };
        Some((f64::from(size(own?)), f64::from(size(line.parent_element()?)).max(1.0)))
    };
    let move_by = move |distance: &dyn Fn(f64) -> f64| {
        let Some((size, room)) = untrack(measure) else { return };
        let growth = if pane.side == Side::Below { -distance(room) } else { distance(room) };
        let share = ((size + growth) * 100.0 / room).clamp(SMALLEST, LARGEST);
        bench.appearance.write().panes.insert(pane.name.to_owned(), share);
    };
    let on_down = move |event: PointerEvent| {
        event.prevent_default();
        line.get_untracked().map(|line| line.set_pointer_capture(event.pointer_id()));
    };
    let on_move = move |event: PointerEvent| {
        if let Some(line) = line.get_untracked().filter(|line| line.has_pointer_capture(event.pointer_id())) {
            let place = line.get_bounding_client_rect();
            move_by(&|_| {
                if pane.side == Side::Left {
                    f64::from(event.client_x()) - place.x()
                } else {
                    f64::from(event.client_y()) - place.y()
                }
            });
        }
    };
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" | "ArrowUp" => move_by(&|room| -STEP * room / 100.0),
        "ArrowRight" | "ArrowDown" => move_by(&|room| STEP * room / 100.0),
        _ => {}
    };
    let share = move || {
        pane.share(bench).or_else(|| measure().map(|(size, room)| size * 100.0 / room)).unwrap_or_default().round()
    };
    view! {
        <div
            node_ref=line
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label=format!("Size of the {}", pane.name)
            aria-orientation=if pane.side == Side::Left { "vertical" } else { "horizontal" }
            aria-valuenow=share
            on:pointerdown=on_down
            on:pointermove=on_move
            on:keydown=on_key
            on:dblclick=move |_| { bench.appearance.write().panes.remove(pane.name); }
        ></div>
    }
}
