//! Expressions against a scope, and the state that all the passes of a run share.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;
use itertools::Itertools;

use super::{Bindings, Memo};
use crate::lang::expr::{
    EvalError, EvalErrorKind, Expression, Functions, Notation, Outcome, SyntaxError, Variable, Variables,
};
use crate::limits::{self, work};
use crate::sort;
use crate::value::{Node, Text, Value};

/// How the releases of Argo differ in treating tags.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// A syntax error is fatal in every pass, and the pass over a step insists on its siblings' names.
    pub strict: bool,
    /// A name left of `??` or `?.` may be missing.
    pub guards: bool,
}

#[derive(Clone, Debug)]
pub struct TagFault {
    pub kind: TagFaultKind,
    /// The tag with its braces, or a bare expression.
    pub tag: String,
    /// The written value that holds it.
    pub holder: Node,
}

#[derive(Clone, Debug)]
pub enum TagFaultKind {
    Missing(String),
    /// The output of a skipped node that has no default.
    AbsentOutput(String),
    Syntax(SyntaxError),
    Evaluation(Box<EvalError>),
    Nil,
    /// A value holds a character that Argo escapes in a way that JSON does not allow.
    ControlCharacter(char),
}

/// An expression's result, and the variables that it read.
#[derive(Debug)]
pub struct Evaluation {
    pub outcome: Outcome,
    pub variables: Vec<(Rc<str>, Node)>,
    /// What stands for an outcome that is unknown.
    hole: Option<Text>,
}

impl Evaluation {
    fn new(source: &str, outcome: Outcome, variables: Vec<(Rc<str>, Node)>) -> Self {
        let source = source.trim();
        let hole = match (&outcome, &variables[..]) {
            // A bare name computes nothing.
            (Outcome::Unknown(_), [(name, value)]) if **name == *source && value.has_holes() => {
                Some(value.str().into())
            }
            (Outcome::Unknown(sources), _) if sources.join("") == source => Some(Text::unknown(source)),
            (Outcome::Unknown(sources), _) => {
                let recipe = variables.iter().map(|(_, value)| value.str()).chain([source]).join("\0");
                Some(Text::computed(&sources.join(" + "), &recipe))
            }
            _ => None,
        };
        Self { outcome, variables, hole }
    }

    /// The result as a tag inserts it. `None` for nil.
    pub fn text(&self) -> Option<Text> {
        Some(match &self.outcome {
            Outcome::Nil => return None,
            Outcome::Bool(flag) => flag.to_string().into(),
            Outcome::Text(text) | Outcome::Json(text) => text.as_str().into(),
            Outcome::Unknown(_) => self.hole.clone()?,
        })
    }
}

#[derive(Debug)]
pub struct Evaluator {
    pub dialect: Dialect,
    parsed: RefCell<HashMap<String, Result<Rc<Expression>, SyntaxError>>>,
    pub(super) memo: Memo,
    spent: Cell<usize>,
    budget: usize,
    /// Whether some value has been beyond the preview's limits, and the written value that held the first.
    gave_up: Cell<bool>,
    too_large: OnceCell<Node>,
}

impl Evaluator {
    pub fn new(dialect: Dialect) -> Self {
        let (parsed, memo, spent, gave_up, too_large) = Default::default();
        Self { dialect, parsed, memo, spent, budget: work::of_a_run(limits::NODES), gave_up, too_large }
    }

    /// With the budget of a run that may have so many nodes.
    pub(crate) fn for_nodes(self, node_limit: usize) -> Self {
        Self { budget: work::of_a_run(node_limit), ..self }
    }

    pub(crate) fn sharing(self, memo: &Memo) -> Self {
        Self { memo: memo.clone(), ..self }
    }

    /// Evaluates a field that holds an expression without braces.
    pub(crate) fn evaluate_field(
        &self,
        field: &Node,
        scope: &dyn Bindings,
        notation: Notation,
    ) -> Result<Evaluation, TagFault> {
        let evaluation = self.evaluate(field.str(), scope, notation);
        self.leave(field);
        evaluation.map_err(|kind| TagFault { kind, tag: field.str().to_owned(), holder: field.clone() })
    }

    pub fn evaluate(&self, source: &str, scope: &dyn Bindings, notation: Notation) -> Result<Evaluation, TagFaultKind> {
        let unknown = |sources| Ok(Evaluation::new(source, Outcome::Unknown(sources), Vec::new()));
        if Text::has_holes(source) {
            return unknown(Text::from(source).unknowns().map(Rc::from).collect());
        }
        if self.is_exhausted() {
            return unknown(vec![self.give_up().into()]);
        }
        let expression = self.parse(source)?;
        let open = expression.references().iter().map(|reference| reference.path.as_str());
        if let Some(name) =
            open.filter(|name| scope.is_open(name) && !is_defined(name, scope)).max_by_key(|name| name.len())
        {
            let variables = within_reach(&expression, scope);
            self.spend(variables.len() * work::STEP);
            return Ok(Evaluation::new(source, Outcome::Unknown(vec![name.into()]), variables));
        }
        let reader = Reader { scope, read: RefCell::default() };
        let mut steps = 0;
        let outcome = expression.evaluate_counting(&reader, Functions::Argo, notation, &mut steps);
        self.spend(steps * work::STEP);
        match outcome {
            Ok(outcome) => Ok(Evaluation::new(source, outcome, reader.read.into_inner())),
            Err(error) if matches!(error.kind, EvalErrorKind::TooLarge) => unknown(vec![self.give_up().into()]),
            Err(error) => Err(TagFaultKind::Evaluation(error.into())),
        }
    }

    /// The names that an expression mentions and `scope` lacks, shortest first.
    pub(crate) fn missing_names(&self, source: &str, scope: &dyn Bindings) -> Result<Vec<String>, TagFaultKind> {
        if Text::has_holes(source) {
            return Ok(Vec::new());
        }
        let exists = |name: &str| Functions::Argo.defines(name) || is_defined(name, scope) || scope.is_open(name);
        let expression = self.parse(source)?;
        let needed = expression.references().iter().filter(|reference| !(reference.guarded && self.dialect.guards));
        let mut missing: Vec<_> =
            needed.map(|reference| &reference.path).filter(|name| !exists(name)).cloned().collect();
        // The parents of an open name exist too.
        let open: Vec<_> = expression.references().iter().filter(|reference| scope.is_open(&reference.path)).collect();
        missing.retain(|name| !open.iter().any(|reference| reference.path.starts_with(&format!("{name}."))));
        sort::by_key(&mut missing, String::len);
        Ok(missing)
    }

    pub(crate) fn spend(&self, work: usize) {
        self.spent.set(self.spent.get().saturating_add(work));
    }

    pub(crate) fn spent(&self) -> usize {
        self.spent.get()
    }

    /// How many things of this cost the rest of the budget allows.
    pub(crate) fn room_for(&self, cost: usize) -> usize {
        self.budget.saturating_sub(self.spent()) / cost
    }

    /// Whether it would still be within all its limits after so much more work.
    pub(super) fn can_afford(&self, work: usize) -> bool {
        !self.gave_up.get() && self.spent().saturating_add(work) <= self.budget
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.spent() > self.budget
    }

    /// The source of the unknown that stands for a value beyond the limits.
    pub(crate) fn give_up(&self) -> &'static str {
        self.gave_up.set(true);
        "too large to preview"
    }

    /// Ends the work on a written value, which is to blame if that work was the first to be given up.
    pub(crate) fn leave(&self, holder: &Node) {
        if self.gave_up.get() {
            self.too_large.get_or_init(|| holder.clone());
        }
    }

    pub(crate) fn first_too_large(&self) -> Option<&Node> {
        self.too_large.get()
    }

    fn parse(&self, source: &str) -> Result<Rc<Expression>, TagFaultKind> {
        let mut parsed = self.parsed.borrow_mut();
        let known = parsed.get(source).cloned();
        let parse = || parsed.entry(source.to_owned()).or_insert(Expression::parse(source).map(Rc::new)).clone();
        known.unwrap_or_else(parse).map_err(TagFaultKind::Syntax)
    }
}

fn is_defined(name: &str, scope: &dyn Bindings) -> bool {
    scope.get(name).is_some() || scope.names(&[name, "."].concat()).next().is_some()
}

/// The variables that an expression would read if it could be evaluated.
fn within_reach(expression: &Expression, scope: &dyn Bindings) -> Vec<(Rc<str>, Node)> {
    let mut variables = Vec::new();
    for path in expression.whole_paths().unique() {
        let table = [path, "."].concat();
        let names = scope.names(&table).chain([path]);
        variables.extend(names.filter_map(|name| Some((name.into(), scope.get(name)?.clone()))));
    }
    variables
}

/// Presents a scope to an expression, and notes what it reads.
struct Reader<'a> {
    scope: &'a dyn Bindings,
    read: RefCell<Vec<(Rc<str>, Node)>>,
}

impl Variables for Reader<'_> {
    fn get(&self, name: &str) -> Option<Variable> {
        let node = self.scope.get(name)?;
        let mut read = self.read.borrow_mut();
        if read.iter().all(|(earlier, _)| &**earlier != name) {
            read.push((name.into(), node.clone()));
        }
        Some(match &node.value {
            Value::Null => Variable::Nil,
            Value::Int(number) => Variable::Int(*number),
            Value::Text(text) => match text.unknowns().next() {
                Some(source) => Variable::Unknown(source.into()),
                None => Variable::Text(text.shared()),
            },
            // An expression can only pick an artifact, so its name stands in for it.
            _ => Variable::Text(name.into()),
        })
    }

    fn has_children(&self, prefix: &str) -> bool {
        self.scope.names(&[prefix, "."].concat()).next().is_some()
    }

    fn children(&self, prefix: &str) -> Vec<String> {
        let prefix = if prefix.is_empty() { String::new() } else { format!("{prefix}.") };
        let segments = self.scope.names(&prefix).filter_map(|name| name[prefix.len()..].split('.').next());
        sort::distinct(segments).into_iter().map(str::to_owned).collect()
    }
}
