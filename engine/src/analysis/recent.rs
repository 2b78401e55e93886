use std::rc::Rc;

/// Enough for the text as it is typed, the committed text, and one more.
const KEPT: usize = 3;

/// The few versions of something that were used last.
pub(super) struct Recent<T>(Vec<Rc<T>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Recent<T> {
    /// The version that fits, or else a new one.
    pub(super) fn get(&mut self, fits: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> Rc<T> {
        let version = match self.0.iter().position(|version| fits(version)) {
            Some(at) => self.0.remove(at),
            None => Rc::new(make()),
        };
        self.make_room();
        self.0.insert(0, version.clone());
        version
    }

    /// Drops now what the next new version would displace.
    pub(super) fn make_room(&mut self) {
        self.0.truncate(KEPT - 1);
    }
}
