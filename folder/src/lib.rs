//! A folder of manifests on disk, for the command line and the server.
//!
//! A file's *name* is its path from the folder, with `/` between its parts.

mod list;
mod project;
mod settings;
mod text;

pub use list::{is_manifest_name, list, name_in, resolve};
pub use project::{Profile, Project, Role, SETTINGS_FILE, parse_assumptions};
pub use text::{NotText, decode, read};
