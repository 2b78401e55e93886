//! The programs that the tasks need, and where each can be had.

use std::ffi::OsString;
use std::path::Path;

pub(crate) const NODE: Tool = Tool {
    name: "Node.js 20.19 or newer",
    programs: &["node", "npm"],
    accepts: Some(|version| version >= [20, 19].as_slice()),
    folder: "node",
    sources: &[Source::Conda(&["nodejs>=22"])],
};

pub(crate) const TRUNK: Tool = Tool {
    name: "Trunk 0.21 or newer",
    programs: &["trunk"],
    accepts: Some(|version| version >= [0, 21].as_slice()),
    folder: "trunk",
    // A download takes seconds, and compiling takes many minutes.
    sources: &[Source::Conda(&["trunk=0.21"]), Source::Cargo(&["trunk@0.21.14", "--locked"])],
};

/// It must be the very version of the crate, which the workspace pins.
pub(crate) const WASM_BINDGEN: Tool = Tool {
    name: "wasm-bindgen 0.2.130",
    programs: &["wasm-bindgen"],
    accepts: Some(|version| version == [0, 2, 130]),
    folder: "wasm-bindgen-0.2.130",
    sources: &[Source::Cargo(&["wasm-bindgen-cli@0.2.130", "--bin=wasm-bindgen"])],
};

pub(crate) const WASM_OPT: Tool = Tool {
    name: "wasm-opt 121 or newer",
    programs: &["wasm-opt"],
    accepts: Some(|version| version >= [121].as_slice()),
    folder: "binaryen",
    sources: &[Source::Npm("binaryen@121"), Source::Conda(&["binaryen>=121"])],
};

pub(crate) const SANDBOX: Tool = Tool {
    name: "Argo and Kubernetes",
    programs: &["argo", "etcd", "kube-apiserver", "kubectl"],
    accepts: None,
    folder: "sandbox",
    sources: &[Source::Conda(&["argo-cli=4.0", "etcd", "kubernetes-client=1.34", "kubernetes-server=1.34"])],
};

pub(crate) const NGINX: Tool =
    Tool { name: "nginx", programs: &["nginx"], accepts: None, folder: "nginx", sources: &[Source::Conda(&["nginx"])] };

pub(crate) const SHELLCHECK: Tool = Tool {
    name: "ShellCheck",
    programs: &["shellcheck"],
    accepts: None,
    folder: "shellcheck",
    sources: &[Source::Conda(&["shellcheck"])],
};

pub(crate) const PYTHON: Tool = Tool {
    name: "Python 3",
    programs: &["python3"],
    accepts: None,
    folder: "python",
    sources: &[Source::Conda(&["python=3"])],
};

pub(crate) struct Tool {
    pub(super) name: &'static str,
    pub(super) programs: &'static [&'static str],
    /// Judges the first program's version, where the version matters.
    pub(super) accepts: Option<fn(&[u32]) -> bool>,
    /// Its folder in the cache.
    pub(super) folder: &'static str,
    /// In the order in which they are tried.
    pub(super) sources: &'static [Source],
}

pub(super) enum Source {
    Cargo(&'static [&'static str]),
    Conda(&'static [&'static str]),
    Npm(&'static str),
}

impl Source {
    pub(super) fn installer(&self) -> &'static str {
        match self {
            Self::Cargo(_) => "cargo",
            Self::Conda(_) => "micromamba",
            Self::Npm(_) => "npm",
        }
    }

    /// The installer's arguments, which put the programs in `prefix/bin`.
    pub(super) fn arguments(&self, prefix: &Path) -> Vec<OsString> {
        let (command, packages) = match self {
            // Unoptimised, these compile in less than half the time and still run fast enough.
            Self::Cargo(packages) => ("install --debug --root", *packages),
            Self::Conda(packages) => ("create --yes --override-channels --channel=conda-forge --prefix", *packages),
            Self::Npm(package) => ("install --global --prefix", std::slice::from_ref(package)),
        };
        let command = command.split(' ').map(OsString::from);
        command.chain([prefix.into()]).chain(packages.iter().map(OsString::from)).collect()
    }
}

/// The first dotted number in what `--version` prints.
pub(super) fn version_in(output: &str) -> Vec<u32> {
    let number = output.split(|c: char| !c.is_ascii_digit() && c != '.').find(|it| !it.is_empty());
    number.unwrap_or_default().split('.').map_while(|part| part.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_from_each_tools_wording() {
        assert_eq!(version_in("v20.19.2\n"), [20, 19, 2]);
        assert_eq!(version_in("wasm-opt version 121 (version_121)"), [121]);
        assert!(version_in("unknown flag").is_empty());
    }

    #[test]
    fn the_wasm_bindgen_program_matches_the_locked_crate() {
        let lock = include_str!("../../../Cargo.lock");
        let (_, locked) = lock.split_once("name = \"wasm-bindgen\"\n").unwrap();
        assert!(WASM_BINDGEN.accepts.unwrap()(&version_in(locked)));
    }
}
