//! A folder of manifests on disk, for the command line and the server.
//!
//! A file's *name* is its path from the folder, with `/` between its parts.

mod git;
mod list;
mod project;
mod save;
mod settings;
mod text;

pub use git::{Checkout, Commit};
pub use list::{Ignored, folders, is_manifest_name, list, name_in, resolve};
pub use project::{Profile, Project, Role, SETTINGS_FILE, parse_assumptions};
pub use save::{on_disk, rewrite, save};
pub use text::{NotText, bytes_of, decode, read};
