//! The plain data that the page exchanges: with the engine's worker, with `foresail serve` for a folder, and with the
//! browser's storage as a draft.

mod analysis;
mod changes;
mod chart;
mod cluster;
mod detail;
pub mod draft;
mod folder;
mod input;
pub mod language;
mod schedule;
mod submission;
mod text;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use analysis::{Analysis, Call, FileSummary, NodeKey, NodeRow, Parameter, Piece, Preview, Rich, Subject, Value};
pub use changes::{Changes, Difference};
pub use chart::{Chart, Part, Role};
pub use cluster::{Known, ObjectKey, Progress, Run, RunNode, Stored};
pub use detail::{
    Answer, Assumable, Caller, Change, Experiment, Focus, NodeDetail, Observation, PodLine, Provenance, Query, Source,
    Step, ValueKey,
};
pub use folder::{Environment, FOLDER_PATH, Folder, FolderFile, OnDisk, Save, Saved};
pub use input::{Alone, Assumption, Choices, Ending, File, Input, Instant, SubjectKey};
pub use schedule::{Calendar, Day, Fire, Fires, Impact, Schedule, ScheduleEntry, ScheduleField};
pub use submission::{Drift, Purpose, Seen, Submission, Update};
pub use text::{Cursor, Edit, FileName, Fix, Marker, Position, Range, Severity};

/// From the page to the worker, which replies once to each.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Of the files, it holds only those that this worker has not been sent as they are.
    Analyze {
        input: Box<Input>,
        names: Vec<FileName>,
        /// The files that come without their `before`, since it is the same as last time.
        same_before: Vec<FileName>,
    },
    /// Goes on with the checks of an analysis that is partial.
    Resume,
    /// Asks for a detail of the latest analysis.
    Ask { id: u32, query: Query },
}

/// From the worker to the page.
#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Analyzed(Box<Analysis>),
    /// The checks have got further, and are not done.
    Paused,
    Answered {
        id: u32,
        answer: Answer,
    },
}

/// A message as it travels. Postcard takes less of the download than JSON does, and less of the page's time.
pub fn encode(message: &impl Serialize) -> Option<Vec<u8>> {
    postcard::to_allocvec(message).ok()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
