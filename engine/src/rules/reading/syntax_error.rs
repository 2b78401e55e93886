use super::unquoted_tag::unquoted_value;
use crate::edit::layout::lines;
use crate::rules::{Findings, Report, Rule};
use crate::source::{Edit, Sources, Span, SyntaxFaultKind};

pub(super) const RULE: Rule = Rule {
    code: "syntax-error",
    explanation: "The document is not YAML, or is too large to read. Argo skips it, and `argo lint` passes if it \
                  can read another.",
    example: "
entrypoint: main
templates:
  - name: main
    container:
      image: alpine
      command: [echo, done
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let sources = &findings.world.sources;
    for (document, fault) in
        findings.syntax_faults().filter(|(document, fault)| unquoted_value(sources, document, fault).is_none())
    {
        let line = sources.file(fault.span.file).line_at(fault.span.start());
        match &fault.kind {
            SyntaxFaultKind::Malformed(_) if let Some(tabs) = tabs_near(sources, line) => {
                report
                    .dropped(findings, document, tabs, "YAML cannot be indented with tabs. Use spaces.")
                    .suggest("Replace each tab with two spaces", untabbed(sources, document.span));
            }
            SyntaxFaultKind::Malformed(reason) => {
                report
                    .dropped(findings, document, fault.span, explain(reason, sources.text(line)))
                    .suggest("Use straight quotes", straightened(sources, line));
            }
            SyntaxFaultKind::TooLarge(reason) => {
                report.error(fault.span, format!("This cannot be checked, because {reason}.")).refused_by =
                    findings.refuser_of(document);
            }
            SyntaxFaultKind::DuplicateKey { .. } | SyntaxFaultKind::UnquotedTag => {}
        }
    }
}

fn explain(reason: &str, line: &str) -> String {
    let says = |words: &[&str]| words.iter().any(|word| reason.contains(word));
    let cause = if line.contains(['“', '”', '‘', '’']) {
        "Curly quotes do not quote anything. Use straight ones."
    } else if says(&["needs quotes"]) {
        return format!("This is not valid YAML: {reason}.");
    } else if says(&["escape"]) {
        "In double quotes a backslash starts an escape. Double it, or use single quotes."
    } else if says(&["quoted scalar", "quote"]) {
        "A quote is not closed, or there is text after it. To keep quotes in a value, put the other kind around all of \
         it."
    } else if says(&["flow", "bracket"]) && line.contains("{{") {
        "Inside `[...]` or `{...}`, a value with a tag in it needs quotes."
    } else if says(&["flow", "bracket"]) {
        "A `[` or `{` is not closed, or a comma is missing."
    } else if says(&["anchor", "alias"]) {
        "A value that starts with `*` needs quotes, unless an earlier `&` defines that name."
    } else if says(&["mapping values"]) && line.matches(": ").count() > 1 {
        "A value with `: ` in it needs quotes."
    } else if says(&["mapping", "key", "indent", "block"]) {
        "Check that this line is indented like its neighbours, and that each key ends in `: `."
    } else {
        return format!("This is not valid YAML: {reason}.");
    };
    format!("This is not valid YAML. {cause}")
}

/// Single ones are left, since they may be apostrophes.
fn straightened(sources: &Sources, line: Span) -> impl Iterator<Item = Edit> {
    let curly = sources.text(line).match_indices(['“', '”']);
    curly.map(move |(at, quote)| Edit::replace(line.part(at..at + quote.len()), "\""))
}

/// The parser may blame the value that stands before a line with tabs.
fn tabs_near(sources: &Sources, line: Span) -> Option<Span> {
    let lines = [line, sources.file(line.file).line_at(line.end())];
    let mut indents = lines.into_iter().map(|line| line.part(0..indentation(sources.text(line)).len()));
    indents.find(|indent| sources.text(*indent).contains('\t'))
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn untabbed(sources: &Sources, document: Span) -> Vec<Edit> {
    let indents = lines(document, sources).map(|(span, line)| (span, indentation(line)));
    let tabbed = indents.filter(|(_, indent)| indent.contains('\t'));
    tabbed.map(|(line, indent)| Edit::replace(line.part(0..indent.len()), indent.replace('\t', "  "))).collect()
}
