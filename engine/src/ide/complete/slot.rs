//! The word that is being typed in YAML, and what stands around it.

use crate::ide::Cursor;
use crate::ide::mend::CARET;
use crate::ide::scalar::Quoting;
use crate::ide::site::Site;
use crate::ide::workspace::Workspace;
use crate::source::Span;

pub(super) struct Slot<'a> {
    pub workspace: &'a Workspace<'a>,
    pub site: Site<'a>,
    pub word: Span,
    /// The line before the word, and after it without its end.
    pub before: &'a str,
    pub after: &'a str,
    /// How the string that holds this document is written, for a patch.
    pub host: Option<Quoting>,
}

impl<'a> Slot<'a> {
    pub(super) fn new(workspace: &'a Workspace, site: Site<'a>, at: Cursor) -> Option<Self> {
        let is_in_word = |c: char| c.is_alphanumeric() || "-_./+".contains(c);
        let (left, right) = site.text().split_once(CARET)?;
        let left = &left[left.trim_end_matches(is_in_word).len()..];
        let right = &right[..right.len() - right.trim_start_matches(is_in_word).len()];

        let file = workspace.world.sources.file(at.file);
        let line = file.line_at(at.offset);
        let before = file.text[line.start()..at.offset].strip_suffix(left)?;
        let after = file.text[at.offset..line.end()].strip_prefix(right)?.trim_end_matches(['\r', '\n']);
        let word = Span::new(at.file, at.offset - left.len()..at.offset + right.len());
        Some(Self { workspace, site, word, before, after, host: None })
    }

    /// Whether the word is all of its scalar.
    pub(super) fn is_alone(&self) -> bool {
        self.site.text().len() == self.word.range().len() + CARET.len_utf8()
    }

    /// The quote before the word, as it is spelt in the file, unless that is the host's.
    pub(super) fn quote(&self) -> Option<&'static str> {
        let spellings: &[_] = match self.host {
            Some(Quoting::Double) => &["\\\"", "'"],
            Some(Quoting::Single) => &["\"", "''"],
            _ => &["\"", "'"],
        };
        spellings.iter().copied().find(|quote| self.before.ends_with(quote))
    }

    /// The word, and the `length` bytes after it.
    pub(super) fn word_and(&self, length: usize) -> Span {
        self.word.part(0..self.word.range().len() + length)
    }

    /// Lines up the later lines of a snippet with `column`. The editor adds the line's own indentation.
    pub(super) fn aligned(&self, snippet: &str, column: usize) -> String {
        let indentation = self.before.len() - self.before.trim_start().len();
        snippet.replace('\n', &format!("\n{}", " ".repeat(column.saturating_sub(indentation))))
    }
}
