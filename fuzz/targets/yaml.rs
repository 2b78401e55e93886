//! A file is read into trees whose places lie in its text, and what is read prints as YAML that reads the same.
//! Reading it after another text gives what reading it afresh does.

#![no_main]

use foresail_engine::source::{Rereader, SourceFile, Sources, Yaml, read_documents, read_embedded};
use foresail_engine::value::{Layer, Node, Text, yaml_text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_edit(text);
    for document in read_documents(&file(text)) {
        assert!(document.faults.iter().all(|fault| text.get(fault.span.range()).is_some()));
        let Some(root) = &document.root else { continue };
        check_places(root, text);

        let tree = Node::from_yaml(root, Layer::Workflow);
        if document.faults.is_empty() && !Text::has_holes(&tree.to_json()) {
            let printed = yaml_text(&tree);
            let again = read_embedded(&printed);
            assert!(again.faults.is_empty(), "{printed}");
            assert!(again.root.is_some_and(|root| Node::from_yaml(&root, Layer::Workflow) == tree), "{printed}");
        }
    }
});

fn file(text: &str) -> SourceFile {
    let mut sources = Sources::default();
    let id = sources.add("fuzz.yaml", text);
    sources.file(id).clone()
}

/// In `a$b$c$d`, `b` is replaced with `c`.
fn check_edit(text: &str) {
    let [start, old, new, end] = text.splitn(4, '$').collect::<Vec<_>>()[..] else { return };
    let mut rereader = Rereader::default();
    for middle in [old, new, old] {
        let file = file(&[start, middle, end].concat());
        assert_eq!(format!("{:?}", rereader.read(&file)), format!("{:?}", read_documents(&file)));
    }
}

fn check_places(yaml: &Yaml, text: &str) {
    assert!(text.get(yaml.span.range()).is_some());
    for item in yaml.items() {
        check_places(item, text);
    }
    for entry in yaml.entries() {
        assert!(text.get(entry.key_span.range()).is_some());
        check_places(&entry.value, text);
    }
}
