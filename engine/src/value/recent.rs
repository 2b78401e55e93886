//! Shares the short strings that are made again and again, such as the keys of every pod.

use std::cell::RefCell;

use super::Text;

const SLOTS: usize = 1021;
const LONGEST: usize = 64;

thread_local! {
    static RECENT: RefCell<Vec<Option<Text>>> = RefCell::new(vec![None; SLOTS]);
}

/// Most are literals, so a string's address says where its last copy is, with no need to hash it.
pub(super) fn text(marked: &str) -> Text {
    if marked.len() > LONGEST {
        return Text::new(marked.into());
    }
    RECENT.with_borrow_mut(|recent| match &mut recent[marked.as_ptr().addr() % SLOTS] {
        Some(known) if known.marked() == marked => known.clone(),
        slot => slot.insert(Text::new(marked.into())).clone(),
    })
}
