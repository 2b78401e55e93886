//! A run's graph, laid out and drawn, whether the run is previewed or real.

mod camera;
mod canvas;
mod controls;
mod item;
mod scene;

use std::sync::Arc;

use foresail_protocol::{Chart, NodeKey, NodeRow};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

use self::camera::{CLEAR_MARGIN, Camera, MARGIN, Viewport};
use self::canvas::Canvas;
use self::controls::Controls;
use self::scene::{Folds, Form, Layout, Rect, Scene, Shape, fold_key, is_node};
use crate::browser::{self, json};
use crate::splitter::{Pane, Side, Splitter};

const PANE: Pane = Pane { name: "graph", side: Side::Above };

/// A graph, and the splitter below it.
#[component]
pub(crate) fn GraphPanel(
    parts: Memo<Chart>,
    selected: Memo<Option<NodeKey>>,
    #[prop(into)] on_select: Callback<NodeRow>,
    /// The camera then starts afresh.
    #[prop(optional)]
    another_run: Trigger,
) -> impl IntoView {
    let graph = Graph::new(parts, selected, on_select, another_run);
    view! {
        <div class="graph" class:single=move || parts.read().len() == 1 role="group" aria-label="Graph" style=PANE.style()>
            <Canvas graph />
            <Controls graph />
            <Show when=move || graph.has_failed.get()>
                <p class="note failure" role="alert">"The graph could not be laid out. Pods lists the same nodes."</p>
            </Show>
        </div>
        <Splitter pane=PANE />
    }
}

/// A scene, and the layout of its shapes.
#[derive(Clone, Default, PartialEq)]
struct Drawing {
    scene: Scene,
    layout: Arc<Layout>,
}

#[derive(Clone, Copy)]
struct Graph {
    parts: Memo<Chart>,
    folds: RwSignal<Folds>,
    drawing: Memo<Drawing>,
    has_failed: Memo<bool>,
    /// The item that is, or holds, the selected node.
    selected: Memo<Option<usize>>,
    on_select: Callback<NodeRow>,
    search: RwSignal<String>,
    /// The parts that the search has found.
    found: Memo<Vec<usize>>,
    reveal_selected: Trigger,
    camera: RwSignal<Camera>,
    viewport: NodeRef<Div>,
}

impl Graph {
    fn new(
        parts: Memo<Chart>,
        node: Memo<Option<NodeKey>>,
        on_select: Callback<NodeRow>,
        another_run: Trigger,
    ) -> Self {
        let folds = RwSignal::default();
        let scene = Memo::new(move |_| Scene::of(&parts.read(), &folds.read()));
        let shapes = Memo::new(move |_| scene.read().shapes.clone());
        let laid_out = LocalResource::new(move || lay_out(shapes.get()));
        // The last drawing stays until the layout of the next has come.
        let drawing = Memo::new(move |last: Option<&Drawing>| match &*laid_out.read() {
            Some((of, Some(layout))) if *of == *shapes.read() => Drawing { scene: scene.get(), layout: layout.clone() },
            Some((_, None)) => Drawing::default(),
            _ => last.cloned().unwrap_or_default(),
        });
        let selected = Memo::new(move |_| {
            let part =
                parts.read().iter().position(|part| is_node(part) && Some(&part.node.key) == node.read().as_ref())?;
            drawing.read().scene.item_of.get(part).copied()
        });
        let has_failed = Memo::new(move |_| matches!(*laid_out.read(), Some((_, None))));
        let search = RwSignal::<String>::default();
        let found = Memo::new(move |_| scene::search(&parts.read(), &search.read()));
        let graph = Self {
            parts,
            folds,
            drawing,
            has_failed,
            selected,
            on_select,
            search,
            found,
            reveal_selected: Trigger::new(),
            camera: RwSignal::default(),
            viewport: NodeRef::new(),
        };
        graph.aim(another_run, scene);
        graph
    }

    /// The camera starts afresh for another run, and follows the selection. Edits leave it alone.
    fn aim(self, another_run: Trigger, scene: Memo<Scene>) {
        let is_new = StoredValue::new(true);
        Effect::watch(move || another_run.track(), move |(), _, _| is_new.set_value(true), false);
        Effect::new(move || {
            let drawing = self.drawing.read();
            let is_current = !drawing.scene.items.is_empty() && drawing.scene == *scene.read_untracked();
            // To measure the viewport, the browser lays out the page.
            if let Some(viewport) = (is_current && is_new.get_value()).then(|| self.size()).flatten() {
                is_new.set_value(false);
                let start = drawing.scene.items.iter().position(|item| item.form == Form::Card);
                self.camera.set(Camera::opening(&drawing.layout, start.and_then(|item| self.rect(item)), viewport));
            }
        });
        let follow = move |now: &Option<usize>, before: Option<&Option<usize>>, _| {
            if let Some(item) = now.filter(|_| before.is_some_and(Option::is_some)) {
                self.reveal(item);
            }
        };
        Effect::watch(
            move || {
                self.reveal_selected.track();
                self.selected.get()
            },
            follow,
            true,
        );
    }

    fn size(self) -> Option<Viewport> {
        let element = self.viewport.get()?;
        Some(Viewport { width: element.client_width().into(), height: element.client_height().into() })
    }

    fn rect(self, item: usize) -> Option<Rect> {
        self.drawing.read().layout.boxes.get(item).copied()
    }

    fn reveal(self, item: usize) {
        if let Some((rect, viewport)) = untrack(|| self.rect(item).zip(self.size())) {
            let margin = if self.search.read_untracked().is_empty() { MARGIN } else { CLEAR_MARGIN };
            self.camera.update(|camera| *camera = camera.revealing(rect, viewport, margin));
        }
    }

    fn unfold_to(self, part: usize) {
        let parts = self.parts.read_untracked();
        let outer = std::iter::successors(parts.get(part).and_then(|part| part.parent), |&outer| parts[outer].parent);
        self.folds.write().extend(outer.map(|outer| (fold_key(&parts[outer]), false)));
    }
}

async fn lay_out(shapes: Vec<Shape>) -> (Vec<Shape>, Option<Arc<Layout>>) {
    if shapes.is_empty() {
        return (shapes, Some(Arc::default()));
    }
    let reply = JsFuture::from(browser::lay_out(&json(&shapes))).await.ok().and_then(|reply| reply.as_string());
    let layout = reply.and_then(|reply| serde_json::from_str(&reply).ok());
    // To read a large layout and draw it in one go would hold up typing.
    browser::next_task().await;
    (shapes, layout)
}
