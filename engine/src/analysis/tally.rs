use crate::limits::work;
use crate::model::{Object, World};

/// The work that each file's resources have taken so far.
pub(crate) struct Tally {
    by_file: Vec<usize>,
    limit: usize,
}

impl Tally {
    pub(crate) fn new(world: &World) -> Self {
        Self { by_file: vec![0; world.sources.files().len()], limit: work::of_a_file(world.context.node_limit) }
    }

    /// Counts a resource's own size, and says whether it may be evaluated.
    pub(crate) fn admits(&mut self, subject: &Object) -> bool {
        let schedules = subject.node["spec"]["schedules"].items().len();
        for work in [work::RESOURCE, subject.weight, schedules.saturating_mul(work::SCHEDULE)] {
            self.add(subject, work);
        }
        self.has_room(subject)
    }

    pub(crate) fn has_room(&self, subject: &Object) -> bool {
        self.by_file[subject.yaml.span.file.index()] <= self.limit
    }

    pub(crate) fn add(&mut self, subject: &Object, work: usize) {
        let done = &mut self.by_file[subject.yaml.span.file.index()];
        *done = done.saturating_add(work);
    }
}
