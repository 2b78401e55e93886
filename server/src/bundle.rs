use std::borrow::Cow;
use std::fs;
use std::path::PathBuf;

/// The app's files, as Trunk builds them.
pub(crate) enum Bundle {
    Folder(PathBuf),
    Embedded,
}

/// `build.rs` chooses the folder.
#[derive(rust_embed::Embed)]
#[folder = "$FORESAIL_DIST"]
#[allow_missing = true]
struct Dist;

impl Bundle {
    /// A debug build reads `dist/`, so that work on the engine never waits for a wasm build.
    pub(crate) fn of_this_build() -> Self {
        if cfg!(debug_assertions) { Self::Folder(env!("FORESAIL_DIST").into()) } else { Self::Embedded }
    }

    pub(crate) fn read(&self, path: &str) -> Option<Cow<'static, [u8]>> {
        if !path.split('/').all(is_plain_name) {
            return None;
        }
        match self {
            Self::Folder(folder) => fs::read(folder.join(path)).ok().map(Cow::Owned),
            Self::Embedded => Dist::get(path).map(|file| file.data),
        }
    }
}

/// Rules out `..`, hidden files and absolute paths.
fn is_plain_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_'))
}
