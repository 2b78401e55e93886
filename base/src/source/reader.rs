//! Builds trees from the parser's events. The only module that calls the parser.
//! `dialect.rs` and the rule `syntax-error` know the words of its errors, so check both when it is upgraded.

use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use granit_parser::{Event, Parser, ScalarStyle, ScanError, StructureStyle, Tag};

use super::dialect::{Respelt, scalar_fault};
use super::keys::Keys;
use super::map::{MapBuilder, key_text};
use super::{Entry, FileId, SourceFile, Span, Style, Yaml, YamlValue, scalar};
use crate::limits;

#[derive(Clone, Debug)]
pub struct Document {
    pub span: Span,
    /// Missing where the text cannot be parsed.
    pub root: Option<Yaml>,
    pub faults: Vec<SyntaxFault>,
}

impl Document {
    /// Whether this stands for a file that is too large to be cut into documents.
    pub fn is_unread(&self) -> bool {
        self.span.range().is_empty()
    }

    /// The first fault that stops even a lenient reader, which takes the last of two keys.
    pub fn fatal_fault(&self) -> Option<&SyntaxFault> {
        self.faults.iter().find(|fault| !matches!(fault.kind, SyntaxFaultKind::DuplicateKey { .. }))
    }
}

#[derive(Clone, Debug)]
pub struct SyntaxFault {
    pub span: Span,
    pub kind: SyntaxFaultKind,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxFaultKind {
    #[error("{0}")]
    Malformed(String),
    #[error("`{key}` is set twice")]
    DuplicateKey { key: Rc<str>, first: Span, through_merge: bool },
    /// YAML reads it as nested maps. The tree holds the text that was meant.
    #[error("a value that starts with `{{{{` needs quotes")]
    UnquotedTag,
    #[error("{0}")]
    TooLarge(&'static str),
}

/// Argo cuts a file at every line that starts with three dashes, before it parses anything.
pub(super) const CUT: &str = "\n---";

/// What has been read of a file so far.
#[derive(Clone, Copy)]
pub(super) struct Census {
    /// Each use of an alias counts in full.
    nodes: usize,
    /// Whether each value is as it is written in its place: no fault, anchor, respelling, merge key, explicit key or JSON.
    pub is_literal: bool,
}

/// Reads every document of a file that is not blank.
pub fn read_documents(file: &SourceFile) -> Vec<Document> {
    read_file(file).0
}

pub(super) fn read_file(file: &SourceFile) -> (Vec<Document>, Census) {
    let unread = |place, reason| {
        let fault = SyntaxFault { span: Span::new(file.id, place..place), kind: SyntaxFaultKind::TooLarge(reason) };
        let document = Document { span: Span::new(file.id, 0..0), root: None, faults: vec![fault] };
        (vec![document], Census { nodes: 0, is_literal: false })
    };
    if file.text.len() > limits::FILE_BYTES {
        return unread(0, "the file is larger than 16 MiB");
    }
    let (mut documents, mut start, mut faults) = (Vec::new(), 0, 0);
    let mut census = Census { nodes: 0, is_literal: true };
    for (index, piece) in file.text.split(CUT).enumerate() {
        if index > limits::DOCUMENTS {
            return unread(0, "the file has more than 10,000 documents");
        }
        let mut document = read(piece, Span::new(file.id, start..start + piece.len()), &mut census);
        if census.nodes > limits::YAML_NODES {
            let place = document.faults.last().map_or(start, |fault| fault.span.start());
            return unread(place, "the file has more than 500,000 values, with aliases expanded");
        }
        // The last one stays, since it may be why the document cannot be read.
        let last = document.faults.pop();
        document.faults.truncate(limits::FAULTS.saturating_sub(faults + 1));
        document.faults.extend(last);
        faults += document.faults.len();
        start = document.span.end() + CUT.len();
        documents.extend(Some(document).filter(|document| !document.root.as_ref().is_some_and(Yaml::is_null)));
    }
    (documents, census)
}

impl SourceFile {
    /// The document that holds `offset`, even if it is blank.
    pub fn document_at(&self, offset: usize) -> Span {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(offset));
        let start = before.rfind(CUT).map_or(0, |cut| cut + CUT.len());
        Span::new(self.id, start..before.len() + after.find(CUT).unwrap_or(after.len()))
    }
}

/// Reads YAML or JSON that a string holds. Its spans count from the start of that string.
pub fn read_embedded(text: &str) -> Document {
    let room = limits::EMBEDDED_ALIASED_NODES + text.len() / 2;
    let mut census = Census { nodes: limits::YAML_NODES.saturating_sub(room), is_literal: true };
    read(text, Span::new(FileId::default(), 0..text.len()), &mut census)
}

pub(super) fn read(text: &str, span: Span, census: &mut Census) -> Document {
    const MOST_RESPELLINGS: usize = 200;
    // Each respelling reads the text again, so a huge document gets fewer.
    let mut respellings = 0..MOST_RESPELLINGS.min(limits::FILE_BYTES / 2 / text.len().max(1));
    let mut respelt = Respelt::of(text);
    loop {
        let mut reader = Reader::new(text, &respelt, span, *census);
        let (root, mut faults, counted) = (reader.root(), reader.faults, reader.census);
        if let Err(SyntaxFault { span: place, kind: SyntaxFaultKind::Malformed(reason) }) = &root
            && respellings.next().is_some()
            && respelt.mend(place.start() - span.start(), reason)
        {
            census.is_literal = false;
            continue;
        }
        let root = root.map_err(|fault| faults.push(fault)).ok();
        *census = Census { is_literal: counted.is_literal && faults.is_empty(), ..counted };
        return Document { span, root, faults };
    }
}

struct Reader<'a> {
    text: &'a str,
    respelt: &'a Respelt,
    span: Span,
    is_json: bool,
    open: Vec<OpenCollection>,
    /// Those of all open collections, the innermost's last.
    children: Vec<Yaml>,
    anchors: HashMap<usize, Built>,
    keys: Keys,
    census: Census,
    /// Where the last event ended.
    scanned: usize,
    faults: Vec<SyntaxFault>,
}

struct OpenCollection {
    start: Span,
    is_map: bool,
    style: Style,
    anchor: usize,
    nodes_before: usize,
    depth: usize,
    first_child: usize,
}

#[derive(Clone)]
struct Built {
    node: Yaml,
    nodes: usize,
    depth: usize,
}

const NO_ANCHOR: usize = 0;

const TOO_DEEP: SyntaxFaultKind = SyntaxFaultKind::TooLarge("values are nested more than 100 deep");

impl<'a> Reader<'a> {
    fn new(text: &'a str, respelt: &'a Respelt, span: Span, census: Census) -> Self {
        let (open, children, anchors, faults) = Default::default();
        let (is_json, keys) = (text.trim_start().starts_with('{'), Keys::new());
        let census = Census { is_literal: census.is_literal && !is_json, ..census };
        Self { text, respelt, span, is_json, open, children, anchors, keys, census, scanned: 0, faults }
    }

    fn root(&mut self) -> Result<Yaml, SyntaxFault> {
        let mut root = Yaml { value: YamlValue::Null, style: Style::Plain, span: self.span };
        for next in Parser::new_from_str(&self.respelt.text) {
            let (event, place) = next.map_err(|error| self.malformed(&error))?;
            let span = self.span.part(place.byte_range().unwrap_or_default());
            self.refuse_tabs_before(span);
            if matches!(event, Event::DocumentEnd { .. }) {
                break;
            }
            let Some(built) = self.build(event, span) else { continue };
            if self.census.nodes > limits::YAML_NODES {
                return Err(SyntaxFault { span, kind: SyntaxFaultKind::TooLarge("aliases expand to too many values") });
            }
            if self.open.len() + built.depth > limits::YAML_DEPTH {
                return Err(SyntaxFault { span, kind: TOO_DEEP });
            }
            match self.open.last_mut() {
                Some(parent) => {
                    parent.depth = parent.depth.max(built.depth + 1);
                    self.children.push(built.node);
                }
                None => root = built.node,
            }
        }
        Ok(root)
    }

    /// The node that `event` completes, if any.
    fn build(&mut self, event: Event, span: Span) -> Option<Built> {
        let (anchor, built) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let nodes = 1 + value.len() / limits::BYTES_PER_YAML_NODE;
                self.census.nodes += nodes;
                if anchor_id != NO_ANCHOR && tag.as_ref().is_some_and(|tag| tag.core_suffix().is_none()) {
                    self.refuse(span, "a value that starts with `!` needs quotes");
                }
                (anchor_id, Built { node: self.scalar(&value, style, tag.as_deref(), span), nodes, depth: 0 })
            }
            Event::Alias { anchor_id, .. } => {
                let target = self.anchors.get(&anchor_id).cloned().unwrap_or_else(|| {
                    self.refuse(span, "an anchor cannot contain itself");
                    Built { node: Yaml { value: YamlValue::Null, style: Style::Plain, span }, nodes: 1, depth: 0 }
                });
                self.census.nodes += target.nodes;
                (NO_ANCHOR, Built { node: Yaml { span, ..target.node }, ..target })
            }
            Event::SequenceStart { style, anchor_id, .. } | Event::MappingStart { style, anchor_id, .. } => {
                let style = if matches!(style, StructureStyle::Flow) { Style::Flow } else { Style::Block };
                self.open.push(OpenCollection {
                    start: span,
                    is_map: matches!(event, Event::MappingStart { .. }),
                    style,
                    anchor: anchor_id,
                    nodes_before: self.census.nodes,
                    depth: 1,
                    first_child: self.children.len(),
                });
                self.census.nodes += 1;
                return None;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let OpenCollection { start, is_map, style, anchor, nodes_before, depth, first_child } =
                    self.open.pop()?;
                let mut children = std::mem::take(&mut self.children);
                let last =
                    children[first_child..].last().filter(|_| style == Style::Block).map_or(span, |last| last.span);
                let span = start.to(last);
                let own = children.drain(first_child..);
                let value = if is_map { self.map(own, span) } else { YamlValue::List(own.collect()) };
                self.children = children;
                (anchor, Built { node: Yaml { value, style, span }, nodes: self.census.nodes - nodes_before, depth })
            }
            _ => return None,
        };
        if anchor != NO_ANCHOR {
            self.census.is_literal = false;
            self.anchors.insert(anchor, built.clone());
        }
        Some(built)
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle, tag: Option<&Tag>, span: Span) -> Yaml {
        let style = match style {
            ScalarStyle::Plain { .. } => Style::Plain,
            ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } => Style::Quoted,
            _ => Style::Block,
        };
        if let Some(reason) = scalar_fault(self.written(span), style == Style::Plain && self.is_in_flow())
            .filter(|_| !self.is_json || style == Style::Plain)
        {
            self.refuse(span, reason);
        }
        let restored = self.respelt.restore(&self.local(span), text);
        let text = restored.as_deref().unwrap_or(text);
        let typed = match tag.and_then(Tag::core_suffix) {
            Some(suffix) => matches!(suffix, "bool" | "int" | "float" | "null"),
            None => tag.is_none() && style == Style::Plain,
        };
        let value =
            typed.then(|| scalar::resolve(text)).flatten().unwrap_or_else(|| YamlValue::String(self.string(text)));
        if matches!(value, YamlValue::Float(number) if !number.is_finite()) {
            self.refuse(span, "JSON has no such number; put it in quotes");
        }
        Yaml { value, style, span }
    }

    fn string(&mut self, text: &str) -> Rc<str> {
        let is_key = self
            .open
            .last()
            .is_some_and(|parent| parent.is_map && (self.children.len() - parent.first_child).is_multiple_of(2));
        if is_key { self.keys.shared(text) } else { text.into() }
    }

    fn map(&mut self, mut children: impl ExactSizeIterator<Item = Yaml>, span: Span) -> YamlValue {
        let written = self.written(span);
        if written.starts_with("{{") && written.ends_with("}}") {
            let text = written.into();
            while self.faults.pop_if(|fault| span.contains(fault.span)).is_some() {}
            self.faults.push(SyntaxFault { span, kind: SyntaxFaultKind::UnquotedTag });
            return YamlValue::String(text);
        }
        let mut map = MapBuilder::with_capacity(children.len() / 2);
        while let (Some(key), Some(value)) = (children.next(), children.next()) {
            self.census.is_literal &= self.is_implicit(&key);
            if key.style == Style::Plain && key.as_str() == Some("<<") {
                self.census.is_literal = false;
                // Of several maps the first wins, so it is applied last.
                let merged = if let YamlValue::List(maps) = &value.value { maps } else { std::slice::from_ref(&value) };
                if !merged.iter().all(|source| matches!(source.value, YamlValue::Map(_))) {
                    self.refuse(value.span, "`<<` takes a map, or a list of maps");
                }
                for entry in merged.iter().rev().flat_map(Yaml::entries) {
                    self.faults.extend(map.set(entry.clone(), Some(key.span)));
                }
            } else if let Some(name) = key_text(&key) {
                self.faults.extend(map.set(Entry { key: name, key_span: key.span, value }, None));
            } else {
                self.refuse(key.span, "a key must be a word or a number");
            }
        }
        YamlValue::Map(map.entries.into())
    }

    /// Whether a key stands right before its colon, and not after a `?`.
    fn is_implicit(&self, key: &Yaml) -> bool {
        key.style != Style::Block && self.text.as_bytes().get(self.local(key.span).end) == Some(&b':')
    }

    /// Outside brackets and scalars, Argo takes no tab at the start of a line, even of a blank one.
    fn refuse_tabs_before(&mut self, event: Span) {
        let Range { start, end } = self.local(event);
        let gap = self.text.as_bytes().get(self.scanned..start).unwrap_or_default();
        let tab = gap.array_windows().position(|&[one, next]| next == b'\t' && one == b'\n');
        let tab = tab.filter(|_| !self.is_in_flow());
        if let Some(at) = tab.map(|at| self.scanned + at + 1) {
            self.refuse(self.span.part(at..at + 1), "a line cannot start with a tab");
        }
        self.scanned = self.scanned.max(end);
    }

    fn is_in_flow(&self) -> bool {
        self.open.last().is_some_and(|parent| parent.style == Style::Flow)
    }

    fn local(&self, span: Span) -> Range<usize> {
        span.start() - self.span.start()..span.end() - self.span.start()
    }

    fn written(&self, span: Span) -> &str {
        self.text.get(self.local(span)).unwrap_or_default()
    }

    fn refuse(&mut self, span: Span, reason: &str) {
        self.faults.push(SyntaxFault { span, kind: SyntaxFaultKind::Malformed(reason.to_owned()) });
    }

    fn malformed(&self, error: &ScanError) -> SyntaxFault {
        let last = self.text.trim_end().len().saturating_sub(1);
        let start = self.text.floor_char_boundary(error.marker().byte_offset().unwrap_or(last).min(last));
        let length = self.text[start..].lines().next().map_or(0, str::len);
        let kind = match error.info() {
            // The parser looks ahead, and so may meet a limit of its own first.
            reason if reason.contains("recursion limit") => TOO_DEEP,
            reason => SyntaxFaultKind::Malformed(reason),
        };
        SyntaxFault { span: self.span.part(start..start + length), kind }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Sources;

    fn documents(text: &str) -> Vec<Document> {
        let mut sources = Sources::default();
        let id = sources.add("a.yaml", text);
        read_documents(sources.file(id))
    }

    fn faults(text: &str) -> Vec<(String, &str)> {
        let faults = documents(text).into_iter().flat_map(|document| document.faults);
        faults.map(|fault| (fault.kind.to_string(), &text[fault.span.range()])).collect()
    }

    #[test]
    fn a_broken_document_leaves_the_next_readable() {
        let read = documents("---\n# nothing\n---\na: [\n---\nb: two\n");
        assert_eq!(read.len(), 2);
        assert!(read[0].root.is_none());
        assert_eq!(read[1].root.as_ref().unwrap()["b"].as_str(), Some("two"));
    }

    #[test]
    fn a_key_that_is_set_twice_is_found_in_a_map_of_any_width() {
        for width in [1, 16, 17, 40] {
            let text: String =
                (0..width).chain([0, width - 1]).map(|key| ["k", &key.to_string(), ": v\n"].concat()).collect();
            assert_eq!(faults(&text).len(), 2);
            assert_eq!(documents(&text)[0].root.as_ref().unwrap().entries().len(), width);
        }
    }

    #[test]
    fn a_merge_key_overwrites_what_stands_above_it() {
        let text = "base: &base {k: merged}\nuser:\n  k: own\n  <<: *base\n";
        assert_eq!(documents(text)[0].root.as_ref().unwrap()["user"]["k"].as_str(), Some("merged"));
        assert_eq!(faults(text), [("`k` is set twice".to_owned(), "<<")]);
    }

    #[test]
    fn an_unquoted_tag_is_refused_and_kept_as_text() {
        let text = "a: {{ item }}\n";
        assert_eq!(documents(text)[0].root.as_ref().unwrap()["a"].as_str(), Some("{{ item }}"));
        assert_eq!(faults(text), [("a value that starts with `{{` needs quotes".to_owned(), "{{ item }}")]);
    }

    #[test]
    fn aliases_cannot_expand_without_bound() {
        let levels = (1..40).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1));
        let text: String = std::iter::once("a0: &a0 x\n".to_owned()).chain(levels).collect();
        assert_eq!(faults(&text)[0].0, "the file has more than 500,000 values, with aliases expanded");
    }
}
