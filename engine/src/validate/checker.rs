//! The state of one resource's validation, and the checks that every part of it uses.

use std::ops::Range;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::{Fault, FaultKind, Part, Validation};
use crate::diagnostic::Refuser;
use crate::lang::tags::{Dialect, Evaluator, Table};
use crate::model::{Object, World, nearest};
use crate::sort;
use crate::source::Span;
use crate::value::{Node, Text};

/// What Argo puts in place of a value that it does not know yet. Its spelling decides which checks it passes.
pub(super) const STAND_IN: &str = "__argo__internal__placeholder-";

/// Finding a fault's place and cure takes a search, so a flood of faults goes without.
const DETAILED_FAULTS: usize = 500;

pub(super) fn has_stand_in(text: &str) -> bool {
    text.contains(STAND_IN)
}

pub(super) struct Checker<'w> {
    pub world: &'w World,
    pub subject: &'w Rc<Object>,
    pub found: &'w mut Validation,
    pub refuser: Refuser,
    pub evaluator: Evaluator,
    /// Grows as the templates that export global outputs are met, so the order of the checks matters.
    pub globals: Table,
    /// The templates that have had their one full check, by owner and name.
    pub checked: HashSet<(Option<Span>, String)>,
    /// Each owner's templates by name.
    pub templates: HashMap<Span, HashMap<&'w str, &'w Node>>,
    /// The subject's own reference that led to the template in hand.
    pub entered_by: Option<Span>,
    pub depth: usize,
    stand_ins: usize,
}

impl<'w> Checker<'w> {
    pub(super) fn new(world: &'w World, subject: &'w Rc<Object>, found: &'w mut Validation) -> Self {
        let evaluator = Evaluator::new(Dialect { strict: false, guards: false }).for_nodes(world.context.node_limit);
        Self {
            world,
            subject,
            refuser: found.linted.first_refuser(subject),
            evaluator: evaluator.sharing(&found.memo),
            found,
            globals: Table::default(),
            checked: HashSet::default(),
            templates: HashMap::default(),
            entered_by: None,
            depth: 0,
            stand_ins: 0,
        }
    }

    pub(super) fn stand_in(&mut self) -> Node {
        self.stand_ins += 1;
        format!("{STAND_IN}{}", self.stand_ins).into()
    }

    pub(super) fn refuse(&mut self, node: &Node, kind: FaultKind) -> &mut Fault {
        self.refuse_at(node.place(), node, kind)
    }

    pub(super) fn refuse_key(&mut self, node: &Node, kind: FaultKind) {
        self.refuse_at(node.origin.key().or_else(|| node.place()), node, kind);
    }

    /// Refuses a part of a string, at the place where that part was written.
    pub(super) fn refuse_part(&mut self, node: &Node, part: Range<usize>, kind: FaultKind) -> &mut Fault {
        let (before, needle) = (&node.str()[..part.start], &node.str()[part.clone()]);
        let holder = node.source_of(part.start);
        let narrow = |span: Span| {
            let written = self.world.sources.text(span);
            let at = written.match_indices(needle).nth(before.matches(needle).count()).map(|(at, _)| at);
            at.or_else(|| written.find(needle)).map_or(span, |at| span.part(at..at + needle.len()))
        };
        let span = holder.origin.span().map(|span| if self.is_detailed() { narrow(span) } else { span });
        self.refuse_at(span, node, kind)
    }

    pub(super) fn refuse_at(&mut self, span: Option<Span>, node: &Node, kind: FaultKind) -> &mut Fault {
        let is_edited = |span: &Span| self.world.context.checks(span.file);
        let span = span.filter(is_edited).or(self.entered_by).unwrap_or_else(|| self.subject.place());
        self.found.faults.push_mut(Fault { kind, node: node.clone(), span, refuses: span, refuser: self.refuser })
    }

    pub(super) fn is_detailed(&self) -> bool {
        self.found.faults.len() < DETAILED_FAULTS
    }

    pub(super) fn undefined<'a>(&self, part: Part, name: &str, known: impl IntoIterator<Item = &'a str>) -> FaultKind {
        if has_stand_in(name) {
            return FaultKind::ComputedReference;
        }
        let nearest = self.is_detailed().then(|| nearest(name, known)).flatten();
        FaultKind::Undefined { part, name: name.to_owned(), nearest: nearest.map(str::to_owned) }
    }

    /// Whether `holder` has one of `fields`, as it must.
    pub(super) fn require(&mut self, holder: &Node, part: Part, fields: &'static [&'static str]) -> bool {
        let is_met = fields.iter().any(|field| is_given(&holder[field]));
        if !is_met {
            self.refuse(holder, FaultKind::Missing(part, fields));
        }
        is_met
    }

    /// Whether `holder` has at most one of `fields`, as it must.
    pub(super) fn exclusive(&mut self, holder: &Node, fields: &[&'static str]) -> bool {
        let mut given: Vec<_> = fields.iter().filter(|field| holder[field].is_set()).collect();
        sort::by_key(&mut given, |field| holder[field].origin.key());
        let [first, second, ..] = given[..] else { return true };
        self.refuse_key(&holder[second], FaultKind::Conflict(second, first));
        false
    }

    /// An unset field passes.
    pub(super) fn one_of(&mut self, holder: &Node, field: &'static str, allowed: &[&str]) {
        if known(&holder[field]).is_some_and(|value| !allowed.contains(&value)) {
            self.refuse(&holder[field], FaultKind::NotOneOf(field, allowed.iter().copied().map(Rc::from).collect()));
        }
    }
}

/// A string that no event or run can change.
pub(super) fn known(node: &Node) -> Option<&str> {
    node.as_text().and_then(Text::known)
}

/// Substitution can leave an empty string, which Argo takes for no value.
pub(super) fn is_given(node: &Node) -> bool {
    node.is_set() && known(node) != Some("")
}
