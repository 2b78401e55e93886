//! No stage reaches back: each uses only the layers that ARCHITECTURE.md lists before it.
#![cfg(test)]
#![expect(clippy::disallowed_methods, reason = "the engine's own source is the input")]

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

const ARCHITECTURE: &str = include_str!("../../ARCHITECTURE.md");
const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

#[test]
fn each_layer_uses_only_those_below_it() {
    let (ranks, mut reaches) = (ranks(), Vec::new());
    for file in files_in(Path::new(SOURCE)) {
        let module = module_of(&file);
        let Some(&layer) = module.first().filter(|layer| !["lib", "testing"].contains(layer)) else { continue };
        // A test may set its case up with any stage.
        if module.contains(&"tests") {
            continue;
        }
        let own = ranks.get(layer).unwrap_or_else(|| panic!("the table in ARCHITECTURE.md lacks `{layer}`"));
        for used in layers_used(&fs::read_to_string(&file).unwrap(), module.len()) {
            if used != layer && ranks.get(used.as_str()).is_none_or(|other| other >= own) {
                reaches.push(format!("{} uses `crate::{used}`", module.join("::")));
            }
        }
    }
    assert!(reaches.is_empty(), "these name no layer below their own:\n{}", reaches.join("\n"));
}

#[test]
fn each_layer_of_the_table_exists() {
    for layer in ranks().into_keys() {
        let path = Path::new(SOURCE).join(layer);
        assert!(path.is_dir() || path.with_extension("rs").is_file(), "there is no `{layer}`");
    }
}

#[test]
fn paths_count_outside_comments_and_tests() {
    let code = "use crate::run::Run;\nuse super::super::pod;\nuse super::sibling;\n// crate::ide\n\
                #[cfg(test)]\nmod tests {\n    use crate::diff;\n}";
    assert_eq!(layers_used(code, 2), ["run", "pod"]);
}

/// The row of each layer in the engine's table.
fn ranks() -> HashMap<&'static str, usize> {
    let section = ARCHITECTURE.lines().skip_while(|line| *line != "## The engine");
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
    let names = file.strip_prefix(SOURCE).unwrap().iter().map(|name| name.to_str().unwrap().trim_end_matches(".rs"));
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
