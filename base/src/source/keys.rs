//! A manifest has few distinct keys, thousands of times. Shared, they take less room and stay in the processor's cache.

use std::rc::Rc;

use const_fnv1a_hash::fnv1a_hash_str_32;

const SLOTS: usize = 251;

/// The latest key of each hash.
pub(super) struct Keys([Option<Rc<str>>; SLOTS]);

impl Keys {
    pub(super) fn new() -> Self {
        Self([const { None }; SLOTS])
    }

    pub(super) fn shared(&mut self, key: &str) -> Rc<str> {
        match &mut self.0[fnv1a_hash_str_32(key) as usize % SLOTS] {
            Some(known) if **known == *key => known.clone(),
            slot => slot.insert(key.into()).clone(),
        }
    }
}
