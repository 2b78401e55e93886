use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::source::{Sources, read_documents};

const MANIFEST: &str = "\
kind: Workflow
spec:
  arguments: {parameters: [{name: word, value: typed}]}
  templates:
  - name: main # é
    steps:
      - - name: one
          when: 'a
            b'
        - name: two
      -
      - - name:
          template: work
            more

  - name: work
    script:
      source: |+
        echo

      image: \"alpine\"
      command:
        - sh
        - -c
---
a:
- - b
  - |
- c: !!seq
  - d
---
data:
  last: >2
     folded
";

const TYPED: [&str; 44] = [
    "",
    "x",
    "1",
    "é",
    "name",
    " ",
    "  ",
    "\n",
    "\n  ",
    "\n    ",
    "\n      ",
    "\r",
    "\r\n",
    "\t",
    "\n\t",
    ":",
    ": ",
    "-",
    "- ",
    "? ",
    "#",
    " #",
    "'",
    "\"",
    "\\'",
    "[",
    "]",
    "{",
    "}",
    ",",
    "|",
    ">-",
    "&a ",
    "*a",
    "!!str ",
    "<<: {z: 1}",
    "\n---",
    "\n...",
    "--",
    "%",
    "\u{FEFF}",
    "\nk: v",
    "\n  - k",
    "\n    k:",
];

fn file(text: &str) -> SourceFile {
    let mut sources = Sources::default();
    let id = sources.add("a.yaml", text);
    sources.file(id).clone()
}

/// Whether the edit is read without the rest. Either way, it must read as the whole text does.
#[track_caller]
fn is_spliced(rereader: &mut Rereader, text: &str) -> bool {
    let (file, is_spliced) = (file(text), rereader.read_edit(&file(text)).is_some());
    assert_eq!(format!("{:?}", rereader.read(&file)), format!("{:?}", read_documents(&file)), "{text}");
    is_spliced
}

fn after(text: &str) -> Rereader {
    let mut rereader = Rereader::default();
    rereader.read(&file(text));
    rereader
}

#[test]
fn ordinary_typing_is_read_without_the_rest() {
    let root = read_documents(&file(MANIFEST))[0].root.clone().unwrap();
    let paths: [(_, _, &[usize]); 7] = [
        ("typed", "yes", &[1, 0]),
        ("name: main", "name: \"main\"", &[1, 1, 0]),
        ("\"alpine\"", "\"alpine\"\n      args: [a]", &[1, 1, 1, 1]),
        ("echo", "echo\n        exit", &[1, 1, 1, 1, 0]),
        ("image", "images", &[1, 1, 1, 1, 1]),
        ("- sh", "- shell", &[1, 1, 1, 1, 2, 0]),
        ("- -c", "- -e", &[1, 1, 1, 1, 2, 1]),
    ];
    for (old, new, path) in paths {
        let (old, new) = (file(MANIFEST), file(&MANIFEST.replace(old, new)));
        let lines = Lines::around(&Change::between(&old, &new), &root, MANIFEST.find("\n---"));
        assert_eq!(lines.unwrap().path, path);
        assert!(is_spliced(&mut after(MANIFEST), &new.text));
    }
}

#[test]
fn what_reaches_beyond_its_lines_is_read_with_the_rest() {
    let deep = format!("- s: {}h{}", "[".repeat(95), "]".repeat(95));
    for (old, new) in
        [("image", "ima: 1\n      command"), ("\"alpine\"", "\"alpine"), ("typed", "&word typed"), ("- sh", &deep)]
    {
        assert!(!is_spliced(&mut after(MANIFEST), &MANIFEST.replace(old, new)), "{new}");
    }
    for (old, new) in [
        ("a: &a one\nb: *a\n", "a: &a other\nb: *a\n"),
        ("- aa\n-\n-", "- a: !!map#-\n-"),
        ("a: 1\n? |\nb: 2\n", "a: 1\n# |\nb: 2\n"),
        ("a: 1\n?\n   d\n", "a: 1\n?\n   d: 1\n"),
        ("k: 1\n\u{A0}{a: \"x\"\n", "k: 1\n\u{A0}{a: \"\\/\"\n"),
    ] {
        assert!(!is_spliced(&mut after(old), new), "{new}");
    }
}

#[test]
fn an_edit_cannot_pass_the_limit_on_values() {
    let list = |values: usize| format!("[{}]", "0,".repeat(values));
    let text = |more: usize| format!("a: {}\nb: 1\nc: {}\n", list(more), list(limits::YAML_NODES - 20));
    let mut rereader = after(&text(0));
    assert!(rereader.read_edit(&file(&text(1))).is_some());
    assert!(rereader.read(&file(&text(20)))[0].is_unread());
}

#[test]
fn any_key_at_any_place_reads_as_the_whole_text_does() {
    for (at, _) in MANIFEST.char_indices() {
        for typed in TYPED {
            let end = MANIFEST.ceil_char_boundary(at + usize::from(typed.is_empty()));
            is_spliced(&mut after(MANIFEST), &[&MANIFEST[..at], typed, &MANIFEST[end..]].concat());
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(500))]

    #[test]
    fn so_does_any_series_of_edits(edits in prop::collection::vec((any::<Index>(), 0..12_usize, select(&TYPED[..])), 30)) {
        let (mut text, mut rereader) = (MANIFEST.to_owned(), after(MANIFEST));
        for (at, removed, typed) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            let edited = [&text[..start], typed, &text[text.floor_char_boundary(start + removed)..]].concat();
            is_spliced(&mut rereader, &edited);
            if read_file(&file(&edited)).1.is_literal {
                text = edited;
            }
        }
    }
}
