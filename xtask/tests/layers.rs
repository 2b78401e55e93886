//! No stage reaches back: each uses only the layers that ARCHITECTURE.md lists before it.
#![cfg(test)]

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

const ARCHITECTURE: &str = include_str!("../../ARCHITECTURE.md");

/// Its layers lie below all of the engine's.
const BASE: &str = "## The base";

/// The heading above each table, and the source that it is about.
const TABLES: [(&str, &str); 3] = [
    (BASE, concat!(env!("CARGO_MANIFEST_DIR"), "/../base/src")),
    ("## The engine", concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/src")),
    ("## The page", concat!(env!("CARGO_MANIFEST_DIR"), "/../app/src")),
];

#[test]
fn each_layer_uses_only_those_below_it() {
    let reaches: Vec<_> = TABLES.into_iter().flat_map(|(heading, source)| reaches_back(heading, source)).collect();
    assert!(reaches.is_empty(), "these name no layer below their own:\n{}", reaches.join("\n"));
}

#[test]
fn each_layer_of_a_table_exists() {
    for (heading, source) in TABLES {
        for layer in ranks(heading).into_keys() {
            let path = Path::new(source).join(layer);
            assert!(path.is_dir() || path.with_extension("rs").is_file(), "there is no `{layer}`");
        }
    }
}

#[test]
fn paths_count_outside_comments_and_tests() {
    let code = "use crate::run::Run;\nuse super::super::pod;\nuse super::sibling;\n// crate::ide\n\
                #[cfg(test)]\nmod tests {\n    use crate::diff;\n}";
    assert_eq!(layers_used(code, 2), ["run", "pod"]);
}

fn reaches_back(heading: &str, source: &str) -> Vec<String> {
    let (below, ranks, mut reaches) = (ranks(BASE), ranks(heading), Vec::new());
    for file in files_in(Path::new(source)) {
        let module = module_of(file.strip_prefix(source).unwrap());
        let Some(&layer) = module.first().filter(|layer| !["lib", "main", "testing"].contains(layer)) else { continue };
        // A test may set its case up with any stage.
        if module.contains(&"tests") {
            continue;
        }
        let own = ranks.get(layer).unwrap_or_else(|| panic!("the table under `{heading}` lacks `{layer}`"));
        for used in layers_used(&fs::read_to_string(&file).unwrap(), module.len()) {
            let is_below = ranks.get(used.as_str()).map_or(below.contains_key(used.as_str()), |other| other < own);
            if used != layer && !is_below {
                reaches.push(format!("{} uses `crate::{used}`", file.display()));
            }
        }
    }
    reaches
}

/// The row of each layer in the table under a heading.
fn ranks(heading: &str) -> HashMap<&'static str, usize> {
    let section = ARCHITECTURE.lines().skip_while(|line| *line != heading);
    let rows = section.skip_while(|line| !line.starts_with("| `")).map_while(|row| row.split('|').nth(1));
    let layers = |(rank, names): (usize, &'static str)| {
        names.split(',').map(move |name| (name.trim_matches([' ', '`', '/']).trim_end_matches(".rs"), rank))
    };
    rows.enumerate().flat_map(layers).collect()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] });
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Such as `["lang", "expr"]` for `lang/expr/mod.rs`.
fn module_of(file: &Path) -> Vec<&str> {
    let names = file.iter().map(|name| name.to_str().unwrap().trim_end_matches(".rs"));
    names.filter(|name| *name != "mod").collect()
}

/// The first name of each path that starts at the crate's root, in a module that lies `depth` below it.
fn layers_used(code: &str, depth: usize) -> Vec<String> {
    let lines = code.lines().take_while(|line| *line != "mod tests {");
    let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n").replace(&"super::".repeat(depth), "crate::");
    let name = |path: &str| path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    code.split("crate::").skip(1).map(name).collect()
}
