//! Variables and functions, inside a tag or an expression.

use itertools::Itertools;

use super::{Completion, CompletionKind, literal};
use crate::ide::Cursor;
use crate::ide::code::{Code, code_in};
use crate::ide::mend::CARET;
use crate::ide::scalar::{Quoting, Scalar};
use crate::ide::site::Site;
use crate::ide::variables::{meaning, siblings};
use crate::ide::workspace::Workspace;
use crate::lang::expr::spelling;
use crate::lang::expr::{Functions, signatures};
use crate::source::{Edit, Span, Style};

/// Beyond this many, a step or task is chosen first and its member then.
const MOST_SIBLINGS_IN_FULL: usize = 12;

/// `None` outside tags and expressions.
pub(super) fn complete<'a>(workspace: &'a Workspace, site: &Site<'a>, at: Cursor) -> Option<Vec<Completion>> {
    let (text, sources) = (site.text(), &workspace.world.sources);
    let (caret, all_code) = (text.find(CARET)?, code_in(site));
    let code = all_code.iter().find(|code| code.body.contains(&caret))?;
    let (Some(path), Some(scalar)) = (code.paths.iter().find(|path| path.range.contains(&caret)), site.scalar(sources))
    else {
        return Some(Vec::new());
    };
    let line = sources.file(at.file).line_at(at.offset);
    let start = if path.range.start == caret { at.offset } else { scalar.span_of(path.range.clone()).start() };
    let rest = scalar.span_of(caret + CARET.len_utf8()..path.range.end);
    let span = Span::new(at.file, start..if rest.range().is_empty() { at.offset } else { rest.end() });
    if !line.contains(span) || !(span.start()..=span.end()).contains(&at.offset) {
        return Some(Vec::new());
    }
    let typed = sources.text(Span::new(at.file, start..at.offset));
    let writer = Writer { site, code, scalar, span, shows_brackets: typed.contains('[') };

    let (dotted, siblings) = (path.dotted(text), siblings(site));
    let mut of_siblings = Vec::new();
    for sibling in &siblings {
        if siblings.len() <= MOST_SIBLINGS_IN_FULL || dotted.starts_with(&format!("{}.", sibling.prefix)) {
            let members = workspace.members(site, sibling);
            of_siblings.extend(members.iter().map(|member| writer.variable(&format!("{}.{member}", sibling.prefix))));
        } else {
            of_siblings.push(writer.beginning(&sibling.prefix));
        }
    }
    let mut names = workspace.variables(site);
    // In an expression, a name that has members loses its own value.
    names.retain(|name| !code.is_expression || !name.ends_with(".parameters"));
    let (local, global): (Vec<_>, Vec<_>) =
        names.iter().unique().partition(|name| name.starts_with("item") || name.starts_with("inputs."));
    let variable = |name: &String| writer.variable(name);
    let mut completions: Vec<_> =
        local.into_iter().map(variable).chain(of_siblings).chain(global.into_iter().map(variable)).collect();

    if code.is_expression {
        let library = if site.field().0 == "StopStrategy" { Functions::Builtin } else { Functions::Argo };
        completions.extend(signatures(library).iter().map(|(name, signature)| {
            let call = if path.is_called { name.clone() } else { format!("{name}($0)") };
            writer.completion(CompletionKind::Function, name, signature, &call)
        }));
    }
    Some(completions)
}

struct Writer<'a> {
    site: &'a Site<'a>,
    code: &'a Code,
    scalar: Scalar,
    span: Span,
    /// Whether labels must be spelt with brackets to match what has been typed.
    shows_brackets: bool,
}

impl Writer<'_> {
    fn variable(&self, name: &str) -> Completion {
        let (label, spelling) = self.spell(name);
        let closer = if self.code.is_unclosed() && !self.code.is_expression { "}}" } else { "" };
        let detail = meaning(name).unwrap_or_default();
        self.completion(CompletionKind::Variable, &label, detail, &(literal(&spelling) + closer))
    }

    fn beginning(&self, prefix: &str) -> Completion {
        let (label, spelling) = self.spell(prefix);
        let snippet = literal(&spelling) + ".";
        Completion { continues: true, ..Completion::new(CompletionKind::Variable, &label, "", self.span, snippet) }
    }

    /// The label and the text.
    fn spell(&self, name: &str) -> (String, String) {
        if !self.code.is_expression {
            return (name.to_owned(), name.to_owned());
        }
        let spelling = self.scalar.quoting.escape(&spelling(name));
        (if self.shows_brackets { spelling.clone() } else { name.to_owned() }, spelling)
    }

    /// Puts a scalar in quotes if YAML would take its brackets or its leading braces for its own.
    fn completion(&self, kind: CompletionKind, label: &str, detail: &str, snippet: &str) -> Completion {
        let mut completion = Completion::new(kind, label, detail, self.span, snippet.to_owned());
        let is_broken = self.site.here.yaml.style == Style::Flow && !self.site.is_key
            || self.scalar.quoting == Quoting::Plain && self.site.is_in_flow() && snippet.contains('[');
        if is_broken && !self.site.text().contains(['"', '\\']) {
            let (whole, quote) = (self.scalar.span, |at| Edit::replace(Span::new(self.span.file, at..at), "\""));
            if whole.start() < self.span.start() {
                completion.also.push(quote(whole.start()));
            } else {
                completion.snippet.insert(0, '"');
            }
            if whole.end() > self.span.end() {
                completion.also.push(quote(whole.end()));
            } else {
                // Mending has closed the tag, and the text has not.
                let is_open = self.code.is_tag() && !self.code.is_unclosed();
                completion.snippet.push_str(if is_open { "}}\"" } else { "\"" });
            }
        }
        completion
    }
}
