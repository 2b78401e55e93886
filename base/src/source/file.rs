use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};

/// A file's place in its [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

impl FileId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    pub(super) const NOWHERE: Self = Self { file: FileId(0), start: 0, end: 0 };

    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: narrow(range.start), end: narrow(range.end) }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.file == other.file && self.start() <= other.end() && other.start() <= self.end()
    }

    /// From the start of this span to the end of `other`.
    pub fn to(self, other: Self) -> Self {
        Self { end: other.end.max(self.end), ..self }
    }

    /// The part at `range`, counted from this span's start.
    pub fn part(self, range: Range<usize>) -> Self {
        Self::new(self.file, self.start() + range.start..self.start() + range.end)
    }
}

fn narrow(offset: usize) -> u32 {
    u32::try_from(offset).unwrap_or(u32::MAX)
}

/// A line and a column, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// What a column counts.
#[derive(Clone, Copy, Debug)]
pub enum Columns {
    Characters,
    Utf16,
}

impl From<Columns> for WideEncoding {
    fn from(columns: Columns) -> Self {
        match columns {
            Columns::Characters => Self::Utf32,
            Columns::Utf16 => Self::Utf16,
        }
    }
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub id: FileId,
    pub name: String,
    pub text: Rc<str>,
    lines: Rc<OnceCell<LineIndex>>,
}

impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
            && self.name == other.name
            && (Rc::ptr_eq(&self.text, &other.text) || self.text == other.text)
    }
}

impl SourceFile {
    pub fn span(&self) -> Span {
        Span::new(self.id, 0..self.text.len())
    }

    pub fn position(&self, offset: usize, columns: Columns) -> Position {
        let offset = TextSize::new(narrow(self.text.floor_char_boundary(offset)));
        let place = self.lines().try_line_col(offset);
        let WideLineCol { line, col } = place
            .and_then(|place| self.lines().to_wide(columns.into(), place))
            .unwrap_or(WideLineCol { line: 0, col: 0 });
        Position { line: line + 1, column: col + 1 }
    }

    pub fn offset(&self, position: Position, columns: Columns) -> Option<usize> {
        let wide = WideLineCol { line: position.line.checked_sub(1)?, col: position.column.checked_sub(1)? };
        let offset = self.lines().offset(self.lines().to_utf8(columns.into(), wide)?)?;
        Some(self.text.floor_char_boundary(offset.into()))
    }

    /// The whole line that holds `offset`, with its line end.
    pub fn line_at(&self, offset: usize) -> Span {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(offset));
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let end = after.find('\n').map_or(self.text.len(), |end| before.len() + end + 1);
        Span::new(self.id, start..end)
    }

    fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }
}

/// All the files that are in reach of each other. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct Sources(Rc<Vec<SourceFile>>);

impl Sources {
    /// Each file's id must be its place.
    pub fn of(files: Vec<SourceFile>) -> Self {
        Self(Rc::new(files))
    }

    pub fn add(&mut self, name: impl Into<String>, text: impl Into<Rc<str>>) -> FileId {
        let id = FileId(narrow(self.0.len()));
        Rc::make_mut(&mut self.0).push(SourceFile { id, name: name.into(), text: text.into(), lines: Rc::default() });
        id
    }

    pub fn files(&self) -> &[SourceFile] {
        &self.0
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.0[id.index()]
    }

    pub fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.range()).unwrap_or_default()
    }

    /// Narrows `span` to the first place in it that reads `needle`, if any does.
    pub fn narrow_to(&self, span: Span, needle: &str) -> Span {
        self.text(span).find(needle).map_or(span, |at| span.part(at..at + needle.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_follow_emoji_and_crlf() {
        let mut sources = Sources::default();
        let id = sources.add("a.yaml", "a: 1\r\n🚀日: x\r\n");
        let (file, x) = (sources.file(id), 15);
        assert_eq!(file.position(x, Columns::Characters), Position { line: 2, column: 5 });
        assert_eq!(file.position(x, Columns::Utf16), Position { line: 2, column: 6 });
        assert_eq!(file.offset(Position { line: 2, column: 6 }, Columns::Utf16), Some(x));
    }
}
