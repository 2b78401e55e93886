//! What decides, at a tick, whether a Workflow is created: `stopStrategy`, `suspend` and `when`.

use std::cell::Cell;
use std::collections::BTreeMap;

use chrono::{DateTime, Utc};

use super::Cron;
use crate::go::json_string;
use crate::lang::expr::{EvalErrorKind, Expression, Functions, Notation, Outcome, Variable, Variables};
use crate::lang::tags::{Tag, tags};
use crate::lang::when::{self, Words};
use crate::limits;

/// The steps that the conditions may take at first, and how many more at each tick. After that they are unknown.
const FIRST_STEPS: usize = 500_000;
const STEPS_PER_TICK: usize = 1_000;

/// Why a tick creates nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("it is suspended")]
    Suspended,
    #[error("its stop strategy holds")]
    Stopped,
    #[error("`when` is false")]
    Declined,
    #[error("`when` cannot be evaluated: {0}")]
    BrokenWhen(String),
    #[error("`stopStrategy` cannot be evaluated: {0}")]
    BrokenStopStrategy(String),
}

/// Follows a CronWorkflow's status from tick to tick.
#[derive(Debug)]
pub(crate) struct Gate<'a> {
    cron: &'a Cron<'a>,
    variables: CronVariables,
    steps_left: Cell<Option<usize>>,
}

impl<'a> Gate<'a> {
    pub(crate) fn new(cron: &'a Cron<'a>) -> Self {
        let (object, status) = (cron.object, cron.status());
        let last = status["lastScheduledTime"].str().parse().map_or(Variable::Nil, Variable::Time);
        let mut variables = CronVariables::default();
        variables.set("name", Variable::Text(object.name().into()));
        variables.set("namespace", Variable::Text(object.namespace.clone()));
        variables.set("failed", Variable::Int(status["failed"].as_int().unwrap_or(0)));
        variables.set("succeeded", Variable::Int(status["succeeded"].as_int().unwrap_or(0)));
        variables.set("lastScheduledTime", last);
        // The server adds labels of its own, and Argo fills `annotations` with the labels too.
        for name in ["labels", "annotations"] {
            variables.set(name, Variable::Unknown(format!("cronworkflow.{name}").into()));
        }
        Self { cron, variables, steps_left: Some(FIRST_STEPS).into() }
    }

    /// Lets a tick through, and says whether that is certain. Its run is taken to succeed.
    pub(super) fn admit(&mut self, tick: DateTime<Utc>) -> Result<bool, Halt> {
        self.steps_left.update(|left| Some(left? + STEPS_PER_TICK));
        let stops = self.stops().map_err(Halt::BrokenStopStrategy)?;
        if stops == Some(true) || self.cron.status()["phase"].str() == "Stopped" {
            return Err(Halt::Stopped);
        }
        if self.cron.spec()["suspend"].is_true() {
            return Err(Halt::Suspended);
        }
        let runs = self.when().map_err(Halt::BrokenWhen)?;
        let (succeeded, last) = match (runs, self.variables.get("cronworkflow.succeeded")) {
            (Some(false), _) => return Err(Halt::Declined),
            (Some(true), Some(Variable::Int(count))) => (Variable::Int(count.saturating_add(1)), Variable::Time(tick)),
            _ => (Variable::Unknown("earlier ticks".into()), Variable::Unknown("earlier ticks".into())),
        };
        self.variables.set("succeeded", succeeded);
        self.variables.set("lastScheduledTime", last);
        Ok(stops.is_some() && runs.is_some())
    }

    /// `None` where it cannot be known.
    pub(crate) fn stops(&self) -> Result<Option<bool>, String> {
        let Some(strategy) = self.cron.spec()["stopStrategy"].if_set() else { return Ok(Some(false)) };
        match self.evaluate(strategy["expression"].str(), Functions::Builtin)? {
            Outcome::Bool(stops) => Ok(Some(stops)),
            Outcome::Unknown(_) => Ok(None),
            _ => Err("it gives neither true nor false".to_owned()),
        }
    }

    /// `None` where it cannot be known.
    pub(crate) fn when(&self) -> Result<Option<bool>, String> {
        let source = self.cron.spec()["when"].str();
        let (mut substituted, mut copied) = (String::new(), 0);
        for tag in tags(source) {
            let Some(value) = self.tag(&tag)? else { return Ok(None) };
            substituted.extend([&source[copied..tag.range.start], &value]);
            copied = tag.range.end;
        }
        substituted.push_str(&source[copied..]);
        if !source.is_empty() && (substituted.len() > limits::CODE_BYTES || !self.affords(when::steps(&substituted))) {
            return Ok(None);
        }
        when::evaluate(&substituted, Words::AreVariables).map(Some).map_err(|error| error.message)
    }

    fn tag(&self, tag: &Tag) -> Result<Option<String>, String> {
        let Some(source) = tag.expression() else {
            return match self.variables.get(tag.name()) {
                Some(Variable::Text(text)) => Ok(Some(text.to_string())),
                Some(_) => Err(format!("`{0}` is no string, so it needs an expression: {{{{= {0} }}}}", tag.name())),
                None => Err(format!("there is no variable `{}`", tag.name())),
            };
        };
        // Argo reads the expression as JSON, although this one field was never written as JSON.
        let source: String = serde_json::from_str(&format!("\"{source}\"")).map_err(
            |_| "an expression here cannot hold double quotes or line breaks; use single quotes on one line",
        )?;
        match self.evaluate(&source, Functions::Argo)? {
            Outcome::Nil => Err("the expression gives nil".to_owned()),
            Outcome::Bool(flag) => Ok(Some(flag.to_string())),
            Outcome::Text(text) | Outcome::Json(text) => {
                let quoted = json_string(&text);
                Ok(Some(quoted[1..quoted.len() - 1].to_owned()))
            }
            Outcome::Unknown(_) => Ok(None),
        }
    }

    fn evaluate(&self, source: &str, functions: Functions) -> Result<Outcome, String> {
        let unknown = Ok(Outcome::Unknown(Vec::new()));
        if !self.affords(source.len()) {
            return unknown;
        }
        let expression = Expression::parse(source).map_err(|error| error.message)?;
        if expression.references().iter().any(|reference| self.variables.is_map(&reference.path)) {
            return unknown;
        }
        let mut steps = 0;
        let outcome = expression.evaluate_counting(&self.variables, functions, Notation::Json, &mut steps);
        self.affords(steps);
        outcome.or_else(|error| if error.kind == EvalErrorKind::TooLarge { unknown } else { Err(error.message) })
    }

    fn affords(&self, steps: usize) -> bool {
        self.steps_left.update(|left| left?.checked_sub(steps));
        self.steps_left.get().is_some()
    }
}

/// The members of `cronworkflow`.
#[derive(Debug, Default)]
struct CronVariables(BTreeMap<&'static str, Variable>);

impl CronVariables {
    fn set(&mut self, name: &'static str, value: Variable) {
        self.0.insert(name, value);
    }

    fn is_map(&self, path: &str) -> bool {
        matches!(path, "cronworkflow.labels" | "cronworkflow.annotations") && self.get(path).is_some()
    }
}

impl Variables for CronVariables {
    fn get(&self, name: &str) -> Option<Variable> {
        self.0.get(name.strip_prefix("cronworkflow.")?).cloned()
    }

    fn has_children(&self, prefix: &str) -> bool {
        prefix == "cronworkflow"
    }

    fn children(&self, prefix: &str) -> Vec<String> {
        match prefix {
            "" => vec!["cronworkflow".to_owned()],
            "cronworkflow" => self.0.keys().map(|&name| name.to_owned()).collect(),
            _ => Vec::new(),
        }
    }
}
