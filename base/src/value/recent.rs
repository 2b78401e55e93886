//! Shares the short strings that are made again and again, such as the keys of every pod.

use std::cell::RefCell;
use std::rc::Rc;

use super::Text;

const SLOTS: usize = 1021;
const LONGEST: usize = 64;

thread_local! {
    static RECENT: RefCell<Vec<Option<Text>>> = RefCell::new(vec![None; SLOTS]);
}

pub(super) fn text(marked: &str) -> Text {
    with(marked, Text::clone)
}

pub(super) fn key(marked: &str) -> Rc<str> {
    with(marked, Text::shared)
}

/// Most are literals, so a string's address says where its last copy is, with no need to hash it.
fn with<T>(marked: &str, take: impl Fn(&Text) -> T) -> T {
    if marked.len() > LONGEST {
        return take(&Text::new(marked.into()));
    }
    RECENT.with_borrow_mut(|recent| match &mut recent[marked.as_ptr().addr() % SLOTS] {
        Some(known) if known.marked() == marked => take(known),
        slot => take(slot.insert(Text::new(marked.into()))),
    })
}
