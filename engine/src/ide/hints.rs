use crate::model::World;
use crate::run::Run;
use crate::source::FileId;
use crate::value::Text;

#[derive(Clone, Debug)]
pub struct Hint {
    /// Just after the tag.
    pub offset: usize,
    pub values: Vec<Text>,
    pub more_values: usize,
}

/// What each tag of a file comes to.
pub fn hints(_world: &World, _runs: &[Run], _file: FileId) -> Vec<Hint> {
    Vec::new()
}
