//! Which preview is shown. While the text is broken or half typed, that is the last sound one.

use std::mem;

use foresail_engine::model::World;
use foresail_protocol::Input;

use crate::previewed::Previewed;

#[derive(Default)]
pub(crate) struct Previews {
    pub(crate) shown: Option<Previewed>,
    /// Whether `shown` is of an earlier text.
    pub(crate) is_stale: bool,
    /// The true preview, while an earlier one is shown in its place.
    pub(crate) held_back: Option<Previewed>,
    /// The one that `shown` replaced. Freeing a large one takes a tenth of the time that making it does.
    replaced: Option<Previewed>,
}

impl Previews {
    pub(crate) fn update(&mut self, world: &World, input: &Input) {
        (self.held_back, self.replaced) = (None, None);
        self.is_stale = self.shown.as_ref().is_some_and(|last| is_broken(last, world, input));
        if self.is_stale {
            return;
        }
        let next = Previewed::new(world, input.clone());
        if self.shown.as_ref().zip(next.as_ref()).is_some_and(|(last, next)| is_half_typed(last, next)) {
            (self.held_back, self.is_stale) = (next, true);
        } else {
            self.replaced = mem::replace(&mut self.shown, next);
        }
    }

    /// Whether it is shown or not.
    pub(crate) fn of_latest_text(&self) -> Option<&Previewed> {
        self.held_back.as_ref().or(self.shown.as_ref().filter(|_| !self.is_stale))
    }

    pub(crate) fn free_replaced(&mut self) {
        self.replaced = None;
    }
}

/// Whether more is unreadable in the files that the last preview read, and the same resource is still wanted.
fn is_broken(last: &Previewed, world: &World, input: &Input) -> bool {
    let is_read = |name: &str| last.selected().reads(name) || last.in_view().reads(name);
    let unreadable = |world: &World| {
        let all = world.catalog.documents.iter().filter(|document| document.root.is_none());
        all.filter(|document| is_read(&world.sources.file(document.span.file).name)).count()
    };
    last.input.selected == input.selected && unreadable(world) > unreadable(last.selected().world)
}

/// Whether typing has just given the run a new fault. An unfinished tag or name does that at every other key.
fn is_half_typed(last: &Previewed, next: &Previewed) -> bool {
    let faults = |previewed: &Previewed| previewed.in_view().run.fault_count();
    let (before, now) = (&last.input, &next.input);
    let is_same_run = before.selected == now.selected && before.alone == now.alone;
    now.is_typing && is_same_run && before.files != now.files && faults(next) > faults(last)
}
