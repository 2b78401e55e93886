//! What the page asks for about the latest analysis, once it is in view.

use serde::{Deserialize, Serialize};

use crate::language::Symbol;
use crate::{
    Alone, Assumption, Calendar, Changes, Chart, Cursor, Edit, FileName, NodeKey, NodeRow, Purpose, Range, Rich, Run,
    Seen, Stored, SubjectKey, Submission, Value,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    Node {
        key: NodeKey,
        with_plumbing: bool,
    },
    Provenance(ValueKey),
    Calendar {
        year: i32,
        month: u32,
    },
    Policies,
    Zones,
    Edits(Change),

    Submission {
        purpose: Purpose,
        seen: Option<Seen>,
    },
    /// The previewed run as one Workflow, with the templates that it uses copied in.
    SelfContained,
    /// An object of the cluster, as JSON, to be edited.
    Stored(String),
    /// A Workflow of the cluster, as JSON, to be watched.
    Run(String),
    Chart,
    Changes,
    Experiment(Experiment),
    /// What to show for a cursor, given the node that is selected.
    Focus(Cursor, Option<NodeKey>),
    Outline(FileName),
    Callers(Cursor),
    /// A [`Question`](crate::language::Question) as JSON.
    Language(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// What was asked about is no longer there.
    Gone,
    Node(Box<NodeDetail>),
    Provenance(Provenance),
    Calendar(Calendar),
    Policies(Vec<String>),
    Zones(Vec<String>),
    Edits(Vec<Edit>),
    Submission(Box<Submission>),
    /// Its `generateName`, and its YAML.
    SelfContained(String, String),
    Stored(Stored),
    Run(Box<Run>),
    Chart(Chart),
    Changes(Changes),
    Observation(Observation),
    Focus(Focus),
    Outline(Vec<Symbol>),
    /// A template's name, and those who call it.
    Callers(String, Vec<Caller>),
    /// A [`Response`](crate::language::Response) as JSON.
    Language(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    pub selected: SubjectKey,
    pub alone: Option<Alone>,
    /// `None` where the cursor stands for no node.
    pub node: Option<NodeKey>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caller {
    pub resource: String,
    pub via: String,
    pub range: Range,
}

/// An expression to try on a node's variables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    pub node: NodeKey,
    /// Whether to take those of the step or task, and not those of its template.
    pub is_in_call: bool,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub value: Result<Rich, String>,
    pub variables: Vec<(String, Rich)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeDetail {
    pub row: NodeRow,
    pub name: Rich,
    pub inputs: Vec<Value>,
    pub summary: Vec<(String, Rich)>,
    pub pod: Vec<PodLine>,
    pub assumable: Option<Assumable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PodLine {
    /// Indentation, dashes and key.
    pub lead: String,
    pub value: Rich,
    /// Empty on a line that only opens a collection or goes on with a text.
    pub origin: String,
    pub overrides: bool,
    pub range: Option<Range>,
}

/// What can be assumed of a node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assumable {
    /// Its key among the assumptions.
    pub key: String,
    /// What a wider key, or `foresail.yaml`, assumes of it.
    pub inherited: Assumption,
    /// Whether an assumption holds for every pod inside it.
    pub is_group: bool,
    pub has_result: bool,
    pub has_ip: bool,
    pub parameters: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ValueKey {
    Parameter(String),
    Input { node: NodeKey, name: String },
    PodLine { node: NodeKey, with_plumbing: bool, line: usize },
}

/// Where a value came from, what it overrode, and the substitutions that made it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub written: Source,
    pub overrode: Vec<Source>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub origin: String,
    pub text: Rich,
    pub range: Option<Range>,
}

/// One pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub pass: String,
    pub variables: Vec<(String, Provenance)>,
    pub result: Rich,
}

/// What a form wants changed in the text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Schedule { index: usize, text: String },
    Timezone(String),
    IntoCronWorkflow,
}
