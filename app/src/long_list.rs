//! A list of any length, which draws the rows in and near the window and leaves room for the others.

use std::iter::successors;
use std::ops::Range;

use gloo_events::{EventListener, EventListenerOptions};
use leptos::html::{Custom, custom};
use leptos::prelude::*;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::browser::window_size;
use crate::task::put;

/// A list of no more rows is drawn whole, so that it can be searched and copied.
const ALWAYS_DRAWN: usize = 300;
/// How far beyond the window rows are drawn, in pixels.
const MARGIN: f64 = 300.0;
/// Until they can be measured, this many are drawn on either side of a row.
const ROWS_AROUND: usize = 30;
/// Rows come and go so many at a time. To put several items first, `For` takes all the others out of the document and
/// back, which loses the focus and the browser's hold on the scroll position. One batch it simply inserts.
const BATCH: usize = 16;

#[component]
pub(crate) fn LongList(
    #[prop(default = "ul")] tag: &'static str,
    /// What a row that is not drawn is taken to need, in pixels. Those that are drawn may be of any height.
    row_height: u16,
    #[prop(into)] length: Signal<usize>,
    /// Gives exactly one element for an index.
    #[prop(into)]
    row: Callback<usize, AnyView>,
    /// A row that is scrolled into view whenever this changes.
    #[prop(optional)]
    current: Option<Memo<Option<usize>>>,
    /// The `<thead>` of a table.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let near = RwSignal::new(0..ROWS_AROUND);
    let drawn = Memo::new(move |_| match (length.get(), near.get()) {
        (length @ ..=ALWAYS_DRAWN, _) => 0..length,
        (length, Range { start, end }) => {
            start.min(length - 1) / BATCH * BATCH..end.max(start + 1).next_multiple_of(BATCH).min(length)
        }
    });
    let list = List { element: NodeRef::new(), row_height: row_height.into(), length, near, drawn };
    // This goes first, or the list would be measured at its top and drop the row again.
    if let Some(current) = current {
        Effect::new(move || {
            if let Some(row) = current.get() {
                list.reveal(row);
            }
        });
    }
    list.follow_window();
    let room = move |rows: usize| format!("{}px", rows * usize::from(row_height));
    let batches = move || drawn.get().step_by(BATCH);
    let batch = move |first: usize| {
        let rows = move || first..length.get().min(first + BATCH);
        view! { <For each=rows key=|&index| index children=move |index| row.run(index) /> }
    };
    custom(tag)
        .node_ref(list.element)
        .attr("data-long", move || length.get() > ALWAYS_DRAWN)
        .style(("--above", move || room(drawn.read().start)))
        .style(("--below", move || room(length.get().saturating_sub(drawn.read().end))))
        .child(children.map(|children| children()))
        .child(view! { <For each=batches key=|&first| first children=batch /> })
}

#[derive(Clone, Copy)]
struct List {
    element: NodeRef<Custom<&'static str>>,
    row_height: f64,
    length: Signal<usize>,
    /// The rows that were last found near the window. They may reach past the end.
    near: RwSignal<Range<usize>>,
    drawn: Memo<Range<usize>>,
}

impl List {
    fn follow_window(self) {
        // Any element around the list may be the one that scrolls.
        let in_capture = EventListenerOptions::run_in_capture_phase();
        let listen = |event| EventListener::new_with_options(&window(), event, in_capture, move |_| self.measure());
        StoredValue::new_local(["scroll", "resize"].map(listen));
        Effect::new(move || {
            self.length.track();
            self.drawn.track();
            request_animation_frame(move || self.measure());
        });
    }

    fn measure(self) {
        if self.length.try_get_untracked() <= Some(ALWAYS_DRAWN) {
            return;
        }
        let (first, rows) = (self.drawn.read_untracked().start, self.rows());
        let edges: Vec<_> = rows.iter().map(Element::get_bounding_client_rect).collect();
        let Some((top, bottom)) = edges.first().zip(edges.last()).map(|(first, last)| (first.top(), last.bottom()))
        else {
            return;
        };
        #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a negative distance is none")]
        let rows_in = |distance: f64| (distance / self.row_height).ceil() as usize;
        let row_at = |y: f64| {
            let passed = edges.iter().take_while(|row| row.bottom() <= y).count();
            (first + passed + rows_in(y - bottom)).saturating_sub(rows_in(top - y))
        };
        put(self.near, row_at(-MARGIN)..row_at(window_size().1 + MARGIN) + 1);
    }

    fn reveal(self, row: usize) {
        let is_far = !self.drawn.read_untracked().contains(&row);
        if is_far {
            self.near.set(row.saturating_sub(ROWS_AROUND)..row + ROWS_AROUND);
        }
        // By then it is drawn.
        request_animation_frame(move || {
            let place = self.drawn.try_get_untracked().and_then(|drawn| row.checked_sub(drawn.start));
            if let Some(row) = place.and_then(|place| self.rows().into_iter().nth(place)) {
                let options = ScrollIntoViewOptions::new();
                options.set_block(if is_far { ScrollLogicalPosition::Center } else { ScrollLogicalPosition::Nearest });
                row.scroll_into_view_with_scroll_into_view_options(&options);
            }
        });
    }

    fn rows(self) -> Vec<Element> {
        let first = self.element.get_untracked().and_then(|list| list.first_element_child());
        successors(first, Element::next_element_sibling).filter(|row| row.tag_name() != "THEAD").collect()
    }
}

/// A [`LongList`]'s `row`, for rows that are drawn afresh whenever their list changes.
pub(crate) fn redrawn(
    row: impl Fn(usize) -> Option<AnyView> + Copy + Send + Sync + 'static,
) -> Callback<usize, AnyView> {
    Callback::new(move |index| (move || row(index)).into_any())
}
