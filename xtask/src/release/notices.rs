//! The licences of the crates and npm packages that a release contains.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use foresail_bundler::WASM_TARGET;
use serde_json::Value;
use walkdir::WalkDir;

use crate::tools::Tools;

const PREFACE: &str = "Foresail contains Rust's standard library (MIT OR Apache-2.0) and the packages below.
One that carries no licence file is under the standard text of the licence that it names: https://spdx.org/licenses/
";
const NOTICE_FILES: [&str; 7] =
    ["license", "licence", "unlicense", "copying", "copyright", "notice", "thirdpartynotices"];

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Package {
    /// With its version.
    name: String,
    licence: String,
    /// Where its source is published, and its authors if it names them.
    credit: String,
    folder: PathBuf,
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

/// A list of the packages, and then each of their texts once, under the names of all that carry it.
pub(super) fn text(packages: &[Package]) -> Result<String> {
    let mut out = format!("{PREFACE}\n");
    let mut carriers: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for Package { name, licence, credit, folder } in BTreeSet::from_iter(packages) {
        writeln!(out, "{name}: {licence}, {credit}")?;
        // Code that a package has taken in keeps its licence beside it, at any depth.
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            if entry.file_type().is_file() && is_notice(entry.path()) {
                let text = String::from_utf8_lossy(&fs::read(entry.path())?).replace("\r\n", "\n");
                carriers.entry(text.trim_end().to_owned()).or_default().insert(name);
            }
        }
    }
    for (text, names) in carriers {
        writeln!(out, "\n{:=<80}\n{}\n{:-<80}\n{text}", "", Vec::from_iter(names).join("\n"), "")?;
    }
    Ok(out)
}

fn is_notice(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_code = path.extension().is_some_and(|extension| ["rs", "js", "ts", "map"].iter().any(|it| extension == *it));
    !is_code && NOTICE_FILES.iter().any(|start| name.starts_with(start))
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
    let output = tools.command("cargo").args(arguments).arg("--locked").stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "cargo ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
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

    #[test]
    fn a_text_is_given_once_for_all_that_carry_it() {
        let root = tempfile::tempdir().unwrap();
        let files = [("a/LICENSE", "Same\r\n"), ("a/src/license.rs", "Code"), ("b/vendor/COPYING.txt", "Same")];
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let package = |name: &str| Package {
            name: name.into(),
            licence: "MIT".into(),
            credit: "page".into(),
            folder: root.path().join(name),
        };
        let expected = format!("{PREFACE}\na: MIT, page\nb: MIT, page\n\n{:=<80}\na\nb\n{:-<80}\nSame\n", "", "");
        assert_eq!(text(&["b", "a", "b"].map(package)).unwrap(), expected);
    }
}
