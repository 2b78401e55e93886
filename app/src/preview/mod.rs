//! The views of the previewed run: its graph, its parameters and its pods.

mod alone;
mod assume;
mod experiment;
mod graph;
mod node;
mod nodes;
mod overrides;
mod parameters;
mod pod;
mod provenance;

pub(crate) use self::graph::GraphView;
pub(crate) use self::nodes::Pods;
pub(crate) use self::overrides::{ParameterFields, SubmissionOverrides};
pub(crate) use self::parameters::Parameters;
