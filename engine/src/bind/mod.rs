//! Giving a template its inputs, and the two passes that then go over it.

mod config_map;
mod inputs;
mod passes;

pub(crate) use config_map::{ConfigMapFault, ConfigMapFaultKind, config_map_value, parameter_value};
pub(crate) use inputs::{BindFault, Binder};
pub(crate) use passes::{input_variables, own_variables, substitute_template};

use crate::model::Kind;
use crate::value::Node;

/// An object that a run needs and that is out of reach.
#[derive(Clone, Debug)]
pub struct NotVisible {
    pub kind: Kind,
    pub name: Node,
}
