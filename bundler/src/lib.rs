//! The tools and the commands that build the app, for `./dev` and for `cargo install` alike.

use std::ffi::OsStr;
use std::process::Command;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Names a bundle that is already built, for a release of `foresail` to embed.
pub const DIST_VARIABLE: &str = "FORESAIL_DIST";

/// The packages that field descriptions are read from warn of an old Node, though none of their code runs.
pub const NPM_INSTALL: &[&str] = &["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--loglevel=error"];
pub const TRUNK_DEBUG: &[&str] = &["build", "--locked"];
pub const TRUNK_RELEASE: &[&str] = &["build", "--locked", "--release", "--cargo-profile=wasm"];

pub const NODE: Requirement = Requirement {
    name: "Node.js 20.19 or newer",
    programs: &["node", "npm"],
    accepts: Some(|version| version >= [20, 19].as_slice()),
};

pub const TRUNK: Requirement = Requirement {
    name: "Trunk 0.21 or newer",
    programs: &["trunk"],
    accepts: Some(|version| version >= [0, 21].as_slice()),
};

/// It must be the very version of the crate, which the workspace pins.
pub const WASM_BINDGEN: Requirement = Requirement {
    name: "wasm-bindgen 0.2.130",
    programs: &["wasm-bindgen"],
    accepts: Some(|version| version == [0, 2, 130]),
};

pub const WASM_OPT: Requirement = Requirement {
    name: "wasm-opt 121 or newer",
    programs: &["wasm-opt"],
    accepts: Some(|version| version >= [121].as_slice()),
};

pub struct Requirement {
    pub name: &'static str,
    pub programs: &'static [&'static str],
    /// Judges the first program's version, where the version matters.
    pub accepts: Option<fn(&[u32]) -> bool>,
}

impl Requirement {
    /// `path` is a list of folders, as PATH is.
    pub fn is_met_in(&self, path: &OsStr) -> bool {
        let version = || {
            let output = Command::new(self.programs.first()?).env("PATH", path).arg("--version").output().ok()?;
            Some(version_in(&String::from_utf8_lossy(&output.stdout)))
        };
        self.programs.iter().all(|program| which::which_in(program, Some(path), ".").is_ok())
            && self.accepts.is_none_or(|accepts| version().is_some_and(|version| accepts(&version)))
    }
}

/// The first dotted number in what `--version` prints.
fn version_in(output: &str) -> Vec<u32> {
    let number = output.split(|c: char| !c.is_ascii_digit() && c != '.').find(|it| it.contains(char::is_numeric));
    number.unwrap_or_default().split('.').map_while(|part| part.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_from_each_tools_wording() {
        assert_eq!(version_in("v20.19.2\n"), [20, 19, 2]);
        assert_eq!(version_in("wasm-opt version 121 (version_121)"), [121]);
        assert_eq!(version_in("LLVM (http://llvm.org/):\n  LLVM version 22.1.2-rust"), [22, 1, 2]);
        assert!(version_in("unknown flag").is_empty());
    }

    #[test]
    fn the_wasm_bindgen_program_matches_the_locked_crate() {
        let lock = include_str!("../../Cargo.lock");
        let (_, locked) = lock.split_once("name = \"wasm-bindgen\"\n").unwrap();
        assert!(WASM_BINDGEN.accepts.unwrap()(&version_in(locked)));
    }
}
