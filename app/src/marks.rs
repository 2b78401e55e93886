//! The performance marks that scripts use to tell when a preview has been drawn.

use leptos::prelude::*;

/// Sets `first-preview` the first time that `is_drawn` holds, and `preview` each later time that
/// it is run again and holds.
pub(crate) fn mark_previews(is_drawn: impl Fn() -> bool + 'static) {
    Effect::new(move |was_marked: Option<bool>| {
        let was_marked = was_marked.unwrap_or(false);
        if !is_drawn() {
            return was_marked;
        }
        let name = if was_marked { "preview" } else { "first-preview" };
        // By the next frame, every view of the same change is in the document.
        request_animation_frame(move || {
            window().performance().and_then(|performance| performance.mark(name).ok());
        });
        true
    });
}
