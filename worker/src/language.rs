//! The answers for Monaco's providers, and for the outline.

use foresail_engine::ide::{self, Colour, CompletionKind, SymbolKind, TagValue};
use foresail_engine::model::World;
use foresail_engine::run::Run;
use foresail_engine::source::{Sources, Span};
use foresail_protocol::language::{Completion, Hint, Hover, Question, Response, Symbol};
use foresail_protocol::{Answer, Caller, Cursor, Piece, Rich};

use crate::places::{self, edits, file_named, range};
use crate::view::{clipped, rich};
use crate::world::HOSTED_CONTEXT;

/// A hint sits inside a line, and a hover has the whole value.
const HINT_CHARACTERS: usize = 40;

/// `runs` is `None` while the text cannot be previewed.
pub(crate) fn respond(world: &World, runs: Option<&[Run]>, question: &Question) -> Option<Response> {
    let sources = &world.sources;
    let at = |cursor| engine_cursor(cursor, sources);
    let ranges =
        |spans: Vec<Span>| Response::Ranges(spans.into_iter().filter_map(|span| range(span, sources)).collect());
    let refusal = |error: ide::RenameError| Response::Refusal { refusal: error.to_string() };
    Some(match question {
        Question::Completions(cursor) => {
            let offered = ide::complete(world, at(cursor)?).into_iter();
            Response::Completions(offered.filter_map(|offer| completion(offer, sources)).collect())
        }
        Question::Hover(cursor) => {
            Response::Hover(hover(ide::hover(world, runs.unwrap_or_default(), at(cursor)?)?, sources)?)
        }
        Question::Definitions(cursor) => ranges(ide::definition(world, at(cursor)?)),
        Question::References(cursor) => ranges(ide::references(world, at(cursor)?)),
        Question::Renamable(cursor) => match ide::renamable(world, at(cursor)?) {
            Ok(name) => Response::Range(range(name, sources)?),
            Err(error) => refusal(error),
        },
        Question::Rename(cursor, name) => match ide::rename(world, at(cursor)?, name) {
            Ok(found) if found.iter().any(|edit| *sources.file(edit.span.file).name == *HOSTED_CONTEXT) => {
                Response::Refusal {
                    refusal: "This site's context file has that name too, and cannot be edited.".into(),
                }
            }
            found => found.map_or_else(refusal, |found| Response::Edits(edits(&found, sources))),
        },
        Question::Symbols(file) => Response::Symbols(outline(world, file)?),
        Question::Decorations(start, end) => {
            let within = places::span(start, sources)?.to(places::span(end, sources)?);
            let file = within.file;
            let coloured = |(span, colour)| Some((range(span, sources)?, colour_name(colour)));
            let placed = |hint: ide::Hint| {
                Some(Hint { at: range(Span::new(file, hint.offset..hint.offset), sources)?, text: in_brief(&hint) })
            };
            Response::Decorations {
                colours: ide::colours(world, within).into_iter().filter_map(coloured).collect(),
                hints: runs.map(|runs| ide::hints(world, runs, within).into_iter().filter_map(placed).collect()),
            }
        }
    })
}

pub(crate) fn outline(world: &World, file: &str) -> Option<Vec<Symbol>> {
    Some(symbols(ide::outline(world, file_named(file, &world.sources)?.id), &world.sources))
}

pub(crate) fn callers(world: &World, cursor: &Cursor) -> Option<Answer> {
    let found = ide::callers(world, engine_cursor(cursor, &world.sources)?)?;
    let caller =
        |ide::Caller { resource, via, span }| Some(Caller { resource, via, range: range(span, &world.sources)? });
    Some(Answer::Callers(found.template, found.callers.into_iter().filter_map(caller).collect()))
}

fn engine_cursor(cursor: &Cursor, sources: &Sources) -> Option<ide::Cursor> {
    places::span(cursor, sources).map(|span| ide::Cursor { file: span.file, offset: span.start() })
}

fn completion(offer: ide::Completion, sources: &Sources) -> Option<Completion> {
    let ide::Completion { label, kind, detail, field, span, snippet, also, continues } = offer;
    let kind = match kind {
        CompletionKind::Field => "Field",
        CompletionKind::Value => "EnumMember",
        CompletionKind::Name => "Reference",
        CompletionKind::Variable => "Variable",
        CompletionKind::Function => "Function",
        CompletionKind::Snippet => "Snippet",
    };
    Some(Completion {
        label,
        kind,
        detail,
        field,
        range: range(span, sources)?,
        snippet,
        also: edits(&also, sources),
        continues,
    })
}

fn hover(ide::Hover { span, title, field, note, values, more_values }: ide::Hover, sources: &Sources) -> Option<Hover> {
    let value = |TagValue { value, origin, written, nodes }| {
        let place = written.and_then(|written| range(written, sources));
        let place = place.map(|place| format!(", {} line {}", place.file, place.start.line)).unwrap_or_default();
        let nodes = nodes.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let nodes = if nodes.is_empty() { nodes } else { format!(" In {nodes}.") };
        (clipped(&value.to_string()).into_owned(), format!("From: {origin}{place}.{nodes}"))
    };
    Some(Hover {
        range: range(span, sources)?,
        title,
        field,
        note,
        values: values.into_iter().map(value).collect(),
        more: more_values,
    })
}

/// The values side by side, each on one line and cut short.
fn in_brief(hint: &ide::Hint) -> Rich {
    let room = HINT_CHARACTERS / hint.values.len().clamp(1, 2);
    let brief = |piece| match piece {
        Piece::Known(text) => {
            let shown = text.chars().take(room).map(|c| if c == '\n' { '⏎' } else { c });
            Piece::Known(shown.chain(text.chars().nth(room).map(|_| '…')).collect())
        }
        // The tag beside it names its source.
        Piece::Unknown(_) => Piece::Unknown("unknown".to_owned()),
    };
    let values = hint.values.iter().map(|value| match value.marked() {
        "" => rich("\"\""),
        marked => rich(marked).into_iter().map(brief).collect(),
    });
    let mut shown: Vec<_> = values.collect();
    // Values that differ only where they are cut off are counted.
    shown.dedup();
    let more = hint.more_values + hint.values.len() - shown.len();
    shown.extend((more > 0).then(|| rich(&format!("+{more}"))));
    shown.join(&Piece::Known(" | ".to_owned()))
}

fn symbols(found: Vec<ide::Symbol>, sources: &Sources) -> Vec<Symbol> {
    let symbol = |ide::Symbol { name, detail, kind, span, name_span, children }| {
        let kind = match kind {
            SymbolKind::Resource => "Module",
            SymbolKind::Template => "Function",
            SymbolKind::Step => "Event",
            SymbolKind::Parameter => "Variable",
            SymbolKind::Artifact => "File",
            SymbolKind::Volume => "Package",
        };
        let (range, name_range) = (range(span, sources)?, range(name_span, sources)?);
        Some(Symbol { name, detail, kind: kind.to_owned(), range, name_range, children: symbols(children, sources) })
    };
    found.into_iter().filter_map(symbol).collect()
}

fn colour_name(colour: Colour) -> &'static str {
    match colour {
        Colour::Delimiter => "delimiter",
        Colour::Variable => "variable",
        Colour::Function => "function",
        Colour::Keyword => "keyword",
        Colour::String => "string",
        Colour::Number => "number",
        Colour::Operator => "operator",
    }
}
