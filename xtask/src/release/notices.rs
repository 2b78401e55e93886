//! `NOTICES.txt`: the licences of the packages that a release contains.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use spdx::{Expression, ParseMode};
use walkdir::WalkDir;

use super::packages::Package;

const PREFACE: &str = "Foresail contains Rust's standard library (MIT OR Apache-2.0) and the packages below.
One that carries no licence file is given the standard text of each licence that it names.
";
const NOTICE_FILES: [&str; 7] =
    ["license", "licence", "unlicense", "copying", "copyright", "notice", "thirdpartynotices"];

/// A list of the packages, and then each of their texts once, under the names of all that carry it.
pub(super) fn text(packages: &[Package]) -> Result<String> {
    let mut out = format!("{PREFACE}\n");
    let mut carriers: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for Package { name, licence, credit, folder } in BTreeSet::from_iter(packages) {
        writeln!(out, "{name}: {licence}, {credit}")?;
        let mut texts = carried_texts(folder)?;
        if texts.is_empty() {
            texts = standard_texts(licence).with_context(|| format!("the licence of {name} is not understood"))?;
        }
        for text in texts {
            carriers.entry(text.replace("\r\n", "\n").trim_end().to_owned()).or_default().insert(name);
        }
    }
    for (text, names) in carriers {
        writeln!(out, "\n{:=<80}\n{}\n{:-<80}\n{text}", "", Vec::from_iter(names).join("\n"), "")?;
    }
    Ok(out)
}

/// Code that a package has taken in keeps its licence beside it, at any depth.
fn carried_texts(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() && is_notice(entry.path()) {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).into_owned());
        }
    }
    Ok(texts)
}

fn standard_texts(licence: &str) -> Result<Vec<String>> {
    let expression = Expression::parse_mode(licence, ParseMode::LAX)?;
    Ok(expression.requirements().filter_map(|it| it.req.license.id()).map(|id| id.text().to_owned()).collect())
}

fn is_notice(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_code = path.extension().is_some_and(|extension| ["rs", "js", "ts", "map"].iter().any(|it| extension == *it));
    !is_code && NOTICE_FILES.iter().any(|start| name.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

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

    #[test]
    fn a_package_without_a_file_gets_the_standard_texts() {
        let root = tempfile::tempdir().unwrap();
        let (name, licence) = ("bare".into(), "MIT/Apache-2.0".into());
        let text = text(&[Package { name, licence, credit: "page".into(), folder: root.path().into() }]).unwrap();
        assert!(text.contains("Permission is hereby granted") && text.contains("Version 2.0, January 2004"));
    }
}
