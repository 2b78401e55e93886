//! A folder of manifests on disk, for the command line and the server.
//!
//! A file's *name* is its path from the folder, with `/` between its parts.

mod assumptions;
mod git;
mod line_ends;
mod list;
mod name;
mod profile;
mod project;
mod save;
mod settings;
mod text;

pub use assumptions::parse_assumptions;
pub use git::{Checkout, Commit};
pub use list::{Ignored, folders, list};
pub use name::{is_manifest_name, name_in, resolve};
pub use profile::{Profile, Role};
pub use project::Project;
pub use save::{on_disk, rewrite, save};
pub use settings::SETTINGS_FILE;
pub use text::{NotText, bytes_of, decode};
