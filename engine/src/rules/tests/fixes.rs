//! Whatever the text around it, a fix breaks no document and loses no comment.

use proptest::prelude::*;

use super::{analysis_of, cases, examples};
use crate::source::{Sources, apply_edits, read_documents};
use crate::testing::{commented, comments, gallery, seeded, with_slips};

fn unreadable(text: &str) -> usize {
    let mut sources = Sources::default();
    let file = sources.add("test.yaml", text);
    read_documents(sources.file(file)).iter().filter(|document| document.root.is_none()).count()
}

fn check(text: &str) {
    let analysis = analysis_of(&commented(text));
    for fix in analysis.diagnostics.iter().flat_map(|diagnostic| &diagnostic.fixes) {
        let before = &analysis.world.sources.file(fix.edits[0].span.file).text;
        let after = apply_edits(before, &fix.edits);
        assert!(unreadable(&after) <= unreadable(before), "`{}` breaks the syntax:\n{after}", fix.title);
        // A fence has no comment that is worth keeping.
        let kept = before.lines().filter(|line| !line.starts_with("```")).flat_map(comments);
        assert!(kept.eq(comments(&after)), "`{}` loses a comment:\n{after}", fix.title);
    }
}

fn faulty() -> Vec<String> {
    examples().chain(cases()).map(|(_, text)| text).filter(|text| !text.contains("withSequence")).collect()
}

#[test]
fn in_every_example_of_a_mistake() {
    for text in faulty() {
        check(&text);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn after_any_slips(text in prop_oneof![with_slips(gallery()), with_slips(faulty())]) {
        check(&text);
    }
}
