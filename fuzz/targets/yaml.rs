//! A file is read into trees whose places lie in its text, and what is read prints as YAML that reads the same.

#![no_main]

use foresail_engine::source::{Sources, Yaml, read_documents, read_embedded};
use foresail_engine::value::{Layer, Node, Text, yaml_text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut sources = Sources::default();
    let file = sources.add("fuzz.yaml", text);
    for document in read_documents(sources.file(file)) {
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
