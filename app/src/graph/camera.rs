//! Which part of the graph is in view.

use super::scene::{Layout, Rect};
use crate::browser::window_size;

const SMALLEST_SCALE: f64 = 0.02;
const LARGEST_SCALE: f64 = 2.0;
/// Labels cannot be read below this.
const LEGIBLE_SCALE: f64 = 0.7;
pub(super) const MARGIN: f64 = 12.0;
/// Beyond the reach of the search box and the zoom buttons.
pub(super) const CLEAR_MARGIN: f64 = 60.0;

/// Where the graph's origin is drawn, in pixels from the middle of the viewport's top edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Camera {
    x: f64,
    y: f64,
    scale: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Viewport {
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Viewport {
    /// No pane is larger, however its splitters are dragged.
    pub(super) fn of_window() -> Self {
        let (width, height) = window_size();
        Self { width, height }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self { x: 0.0, y: MARGIN, scale: 1.0 }
    }
}

impl Camera {
    pub(super) fn fitting(layout: &Layout, Viewport { width, height }: Viewport) -> Self {
        let scale = ((width - 2.0 * MARGIN) / layout.width)
            .min((height - 2.0 * MARGIN) / layout.height)
            .clamp(SMALLEST_SCALE, 1.0);
        Self { x: 0.0, y: (height - layout.height * scale) / 2.0, scale }
    }

    /// The whole graph if that can be read, and else its start. It hangs from the top, so that it has room to grow.
    pub(super) fn opening(layout: &Layout, start: Option<Rect>, viewport: Viewport) -> Self {
        let centred = Self { scale: Self::fitting(layout, viewport).scale.max(LEGIBLE_SCALE), ..Self::default() };
        start.map_or(centred, |start| centred.revealing(start, viewport, MARGIN))
    }

    pub(super) fn panned(self, dx: f64, dy: f64) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// What is at `(x, y)` stays there.
    pub(super) fn zoomed(self, factor: f64, (x, y): (f64, f64)) -> Self {
        let scale = (self.scale * factor).clamp(SMALLEST_SCALE, LARGEST_SCALE);
        let factor = scale / self.scale;
        Self { x: x + (self.x - x) * factor, y: y + (self.y - y) * factor, scale }
    }

    /// Moves no further than it takes to show `rect`, or its top left corner if it is too large.
    pub(super) fn revealing(self, rect: Rect, Viewport { width, height }: Viewport, margin: f64) -> Self {
        let Rect { x, y, width: across, height: down } = self.on_screen(rect);
        let shift = |start: f64, size: f64, room: f64| (room - margin - start - size).min(0.0).max(MARGIN - start);
        self.panned(shift(x + width / 2.0, across, width), shift(y, down, height))
    }

    pub(super) fn legible(self) -> Self {
        self.zoomed((LEGIBLE_SCALE / self.scale).max(1.0), (0.0, 0.0))
    }

    pub(super) fn sees(self, rect: Rect, Viewport { width, height }: Viewport) -> bool {
        let drawn = self.on_screen(rect);
        drawn.x < width / 2.0
            && drawn.x + drawn.width > -width / 2.0
            && drawn.y < height
            && drawn.y + drawn.height > 0.0
    }

    pub(super) fn transform(self) -> String {
        format!("translate({}px, {}px) scale({})", self.x.round(), self.y.round(), self.scale)
    }

    fn on_screen(self, Rect { x, y, width, height }: Rect) -> Rect {
        Rect {
            x: self.x + x * self.scale,
            y: self.y + y * self.scale,
            width: width * self.scale,
            height: height * self.scale,
        }
    }
}
