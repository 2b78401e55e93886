//! The crates and npm packages that a release contains.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use foresail_bundler::WASM_TARGET;
use serde_json::Value;

use crate::process::Run;
use crate::tools::Tools;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Package {
    /// With its version.
    pub name: String,
    pub licence: String,
    /// Where its source is published, and its authors if it names them.
    pub credit: String,
    pub folder: PathBuf,
}

pub(super) fn of_binary(tools: &Tools) -> Result<Vec<Package>> {
    crates(tools, &["--package=foresail"])
}

pub(super) fn of_bundle(tools: &Tools) -> Result<Vec<Package>> {
    let mut packages =
        crates(tools, &["--package=foresail-app", "--package=foresail-worker", "--target", WASM_TARGET])?;
    packages.extend(npm_packages(&serde_json::from_slice(&fs::read("package-lock.json")?)?)?);
    Ok(packages)
}

/// `cargo tree` knows what is linked under the features in use, and `cargo metadata` where it lies.
fn crates(tools: &Tools, selection: &[&str]) -> Result<Vec<Package>> {
    let tree = cargo(tools, &[&["tree", "--edges=normal,no-proc-macro", "--prefix=none"], selection].concat())?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata: Value = serde_json::from_str(&cargo(tools, &["metadata", "--format-version=1"])?)?;
    let mut packages = Vec::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let (name, version) = (field(package, "name")?, field(package, "version")?);
        // Our own crates are followed by their paths, and so match nothing.
        if linked.contains(&*format!("{name} v{version}")) {
            let page = format!("https://crates.io/crates/{name}/{version}");
            let authors = package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str);
            packages.push(Package {
                name: format!("{name} {version}"),
                licence: field(package, "license").with_context(|| name.to_owned())?.to_owned(),
                credit: authors.fold(page, |credit, author| format!("{credit}, {author}")),
                folder: Path::new(field(package, "manifest_path")?).with_file_name(""),
            });
        }
    }
    Ok(packages)
}

fn cargo(tools: &Tools, arguments: &[&str]) -> Result<String> {
    tools.command("cargo").args(arguments).arg("--locked").read()
}

fn npm_packages(lock: &Value) -> Result<Vec<Package>> {
    let mut packages = Vec::new();
    for (folder, package) in lock["packages"].as_object().into_iter().flatten() {
        let Some((_, name)) = folder.rsplit_once("node_modules/") else { continue };
        // The descriptions of fields are taken from the comments in these.
        if package["dev"] != true || name.contains("kubernetes-models") {
            let version = field(package, "version")?;
            packages.push(Package {
                name: format!("{name} {version}"),
                licence: field(package, "license").with_context(|| name.to_owned())?.to_owned(),
                credit: format!("https://www.npmjs.com/package/{name}/v/{version}"),
                folder: folder.into(),
            });
        }
    }
    Ok(packages)
}

fn field<'a>(package: &'a Value, key: &str) -> Result<&'a str> {
    package[key].as_str().with_context(|| format!("a package states no `{key}`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_page_bundles_is_listed_and_the_build_tools_are_not() {
        let lock = serde_json::from_str(include_str!("../../../package-lock.json")).unwrap();
        let packages = npm_packages(&lock).unwrap();
        let is_listed = |name| packages.iter().any(|package| package.folder.ends_with(name));
        assert_eq!(["monaco-editor", "kubernetes-models", "esbuild"].map(is_listed), [true, true, false]);
    }
}
