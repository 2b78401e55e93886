//! The programs that the tasks need, and where each can be had.

use std::ffi::OsString;
use std::path::Path;

use foresail_bundler::Requirement;

pub(crate) const NODE: Tool =
    Tool { requirement: foresail_bundler::NODE, folder: "node", sources: &[Source::Conda(&["nodejs>=22"])] };

pub(crate) const TRUNK: Tool = Tool {
    requirement: foresail_bundler::TRUNK,
    folder: "trunk",
    // A download takes seconds, and compiling takes many minutes.
    sources: &[Source::Conda(&["trunk=0.21"]), Source::Cargo(&["trunk@0.21.14", "--locked"])],
};

pub(crate) const WASM_BINDGEN: Tool = Tool {
    requirement: foresail_bundler::WASM_BINDGEN,
    folder: "wasm-bindgen-0.2.130",
    sources: &[Source::Cargo(&["wasm-bindgen-cli@0.2.130", "--bin=wasm-bindgen"])],
};

pub(crate) const WASM_OPT: Tool = Tool {
    requirement: foresail_bundler::WASM_OPT,
    folder: "binaryen",
    // npm's is itself Wasm, and takes five times as long.
    sources: &[Source::Conda(&["binaryen>=121"]), Source::Npm("binaryen@121")],
};

/// It reads only the counts of its own LLVM, which is 22 for the oldest Rust that we take.
pub(super) const LLVM_PROFDATA: Tool = Tool {
    requirement: Requirement {
        name: "llvm-profdata",
        programs: &["llvm-profdata"],
        accepts: Some(|version| version >= [22].as_slice()),
    },
    folder: "llvm",
    sources: &[Source::Conda(&["llvm-tools=22"])],
};

pub(crate) const SANDBOX: Tool = Tool {
    requirement: Requirement {
        name: "Argo and Kubernetes",
        programs: &["argo", "etcd", "kube-apiserver", "kubectl"],
        accepts: None,
    },
    folder: "sandbox",
    sources: &[Source::Conda(&["argo-cli=4.0", "etcd", "kubernetes-client=1.34", "kubernetes-server=1.34"])],
};

pub(crate) const NGINX: Tool = Tool {
    requirement: Requirement { name: "nginx", programs: &["nginx"], accepts: None },
    folder: "nginx",
    sources: &[Source::Conda(&["nginx"])],
};

pub(crate) const SHELLCHECK: Tool = Tool {
    requirement: Requirement { name: "ShellCheck", programs: &["shellcheck"], accepts: None },
    folder: "shellcheck",
    sources: &[Source::Conda(&["shellcheck"])],
};

pub(crate) const PYTHON: Tool = Tool {
    requirement: Requirement { name: "Python 3", programs: &["python3"], accepts: None },
    folder: "python",
    sources: &[Source::Conda(&["python=3"])],
};

pub(crate) struct Tool {
    pub(super) requirement: Requirement,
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
