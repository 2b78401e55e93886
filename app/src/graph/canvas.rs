//! The surface that pans and zooms.

use foresail_protocol::Role;
use leptos::ev::{KeyboardEvent, PointerEvent, WheelEvent};
use leptos::prelude::*;

use super::Graph;
use super::camera::Viewport;
use super::item::ItemView;
use super::scene::{Form, Layout, Rect};

/// A graph of more items draws only those in view.
const ALWAYS_DRAWN: usize = 200;
/// A press that moves less is a click.
const DRAG_THRESHOLD: f64 = 4.0;
const KEY_STEP: f64 = 40.0;

#[component]
pub(super) fn Canvas(graph: Graph) -> impl IntoView {
    let Graph { camera, viewport, .. } = graph;
    let pan = move |dx, dy| camera.update(|camera| *camera = camera.panned(dx, dy));
    let grip = StoredValue::new(None);
    let place = |event: &PointerEvent| (f64::from(event.client_x()), f64::from(event.client_y()));
    let on_move = move |event: PointerEvent| {
        let (Some((x, y)), Some(surface)) =
            (grip.get_value().filter(|_| event.buttons() != 0), viewport.get_untracked())
        else {
            return;
        };
        let (dx, dy): (f64, f64) = (place(&event).0 - x, place(&event).1 - y);
        if surface.has_pointer_capture(event.pointer_id()) || dx.hypot(dy) > DRAG_THRESHOLD {
            surface.set_pointer_capture(event.pointer_id()).ok();
            grip.set_value(Some(place(&event)));
            pan(dx, dy);
        }
    };
    // A pinch on a touchpad arrives as a wheel with Ctrl.
    let on_wheel = move |event: WheelEvent| {
        event.prevent_default();
        match viewport.get_untracked().map(|surface| surface.get_bounding_client_rect()) {
            Some(surface) if event.ctrl_key() || event.meta_key() => {
                let at = (
                    f64::from(event.client_x()) - surface.x() - surface.width() / 2.0,
                    f64::from(event.client_y()) - surface.y(),
                );
                camera
                    .update(|camera| *camera = camera.zoomed((-event.delta_y().clamp(-25.0, 25.0) / 100.0).exp(), at));
            }
            _ => pan(-event.delta_x(), -event.delta_y()),
        }
    };
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" => pan(KEY_STEP, 0.0),
        "ArrowRight" => pan(-KEY_STEP, 0.0),
        "ArrowUp" => pan(0.0, KEY_STEP),
        "ArrowDown" => pan(0.0, -KEY_STEP),
        _ => {}
    };
    let drawn = in_view(graph, |layout| layout.boxes.clone());
    view! {
        <div
            node_ref=viewport
            class="viewport"
            on:pointerdown=move |event| grip.set_value(Some(place(&event)))
            on:pointerup=move |_| grip.set_value(None)
            on:pointermove=on_move
            on:wheel=on_wheel
            on:keydown=on_key
        >
            <div class="canvas" style:transform=move || camera.get().transform()>
                <For each=move || drawn.get() key=|&item| item let:item><ItemView graph index=item /></For>
                <Arrows graph />
            </div>
        </div>
    }
}

/// The indices of those `areas` that are drawn.
fn in_view(graph: Graph, areas: fn(&Layout) -> Vec<Rect>) -> Memo<Vec<usize>> {
    Memo::new(move |_| {
        let layout = &graph.drawing.read().layout;
        let view = (layout.boxes.len() > ALWAYS_DRAWN).then(|| (graph.camera.get(), Viewport::of_window()));
        let is_drawn = |(_, area): &(usize, Rect)| view.is_none_or(|(camera, size)| camera.sees(*area, size));
        areas(layout).into_iter().enumerate().filter(is_drawn).map(|(index, _)| index).collect()
    })
}

/// One path for each kind of arrow, which keeps a large graph light.
#[component]
fn Arrows(graph: Graph) -> impl IntoView {
    let drawn = in_view(graph, |layout| layout.arrows.iter().map(|arrow| arrow.area).collect());
    let path = move |is_dashed: bool| {
        Memo::new(move |_| {
            let drawing = graph.drawing.read();
            let mut path = String::new();
            for arrow in drawn.read().iter().filter_map(|&arrow| drawing.layout.arrows.get(arrow)) {
                let Some(item) = drawing.scene.items.get(arrow.to) else { continue };
                if is_dashed == (item.part.role == Role::Hook || item.part.may_not_run) {
                    path.extend([arrow.path.as_str(), if item.form == Form::Dot { "" } else { "m-3-4l3 4l3-4" }]);
                }
            }
            path
        })
    };
    view! {
        <svg class="arrows" aria-hidden="true">
            <path d=path(false)></path>
            <path class="dashed" d=path(true)></path>
        </svg>
    }
}
