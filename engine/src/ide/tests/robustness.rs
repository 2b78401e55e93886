//! No text and no cursor makes a feature panic, or answer with a place that is not there.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::world_of;
use crate::analyze;
use crate::diff::diff;
use crate::ide::{self, Cursor};
use crate::testing::{gallery, with_slips};

fn ask_everything(text: &str, offset: usize) {
    let (world, at) = world_of([text.to_owned()]);
    let analysis = analyze(world);
    let (world, text) = (&analysis.world, &analysis.world.sources.file(at.file).text);
    let at = Cursor { offset: text.floor_char_boundary(offset), ..at };
    for completion in ide::complete(world, at) {
        let replaced = &text[completion.span.range()];
        assert!(!replaced.contains('\n') && (completion.span.start()..=completion.span.end()).contains(&at.offset));
    }
    let whole = world.sources.file(at.file).span();
    let colours: Vec<_> = ide::colours(world, whole).into_iter().map(|(span, _)| span).collect();
    assert!(colours.is_sorted_by(|earlier, later| earlier.end() <= later.start()));

    let mut spans = [colours, ide::definition(world, at), ide::references(world, at)].concat();
    spans.extend(ide::hover(world, &analysis.runs, at).map(|hover| hover.span));
    spans.extend(ide::rename(world, at, "new-name").into_iter().flatten().map(|edit| edit.span));
    spans.extend(ide::outline(world, at.file).iter().map(|symbol| symbol.span));
    spans.extend(ide::callers(world, at).into_iter().flat_map(|it| it.callers).map(|caller| caller.span));
    assert!(spans.iter().all(|span| text.get(span.range()).is_some()));
    assert!(ide::hints(world, &analysis.runs, whole).iter().all(|hint| text[..hint.offset].ends_with("}}")));
}

#[test]
fn every_prefix_that_ends_a_line_or_a_key() {
    for text in gallery() {
        for (end, _) in text.match_indices(['\n', ':']) {
            let found = analyze(world_of([text[..=end].to_owned()]).0).diagnostics;
            assert!(found.iter().all(|diagnostic| text[..=end].get(diagnostic.span.range()).is_some()));
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(100))]

    #[test]
    fn any_cursor_in_any_prefix(text in select(gallery()), end: Index, cursor: Index) {
        let prefix = &text[..text.floor_char_boundary(end.index(text.len() + 1))];
        ask_everything(prefix, cursor.index(prefix.len() + 1));
        ask_everything(prefix, prefix.len());
    }

    #[test]
    fn anything_typed_anywhere(text in select(gallery()), place: Index, typed in r#"[-{}\[\]"'\\:=.,#&*|>aé🚀ꙮ \t\r\n]{0,6}"#) {
        let (before, after) = text.split_at(text.floor_char_boundary(place.index(text.len())));
        ask_everything(&[before, &typed, after].concat(), before.len() + typed.len());
    }

    #[test]
    fn any_slips_and_their_diff(text in with_slips(gallery()), cursor: Index) {
        ask_everything(&text, cursor.index(text.len()));
        let original = gallery().into_iter().max_by_key(|it| it.lines().filter(|line| text.contains(line)).count());
        let [old, new] = [original.unwrap(), text].map(|text| world_of([text]).0);
        prop_assert!(!diff(&old, &new).summary.is_empty());
        prop_assert!(diff(&new, &new).changes.is_empty());
    }
}
