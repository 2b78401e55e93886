use super::{ConfigMapFault, NotVisible, parameter_value};
use crate::lang::tags::{Bindings, Evaluator, Strictness, TagFault};
use crate::model::{Location, Template, Type, World};
use crate::value::{Node, Pass};

#[derive(Clone, Debug)]
pub enum BindFault {
    /// The input that has no value, and the argument that erased it, if one did.
    ParameterNotSupplied {
        input: Node,
        argument: Node,
    },
    ArtifactNotSupplied {
        input: Node,
    },
    /// The argument is the output of a skipped node, and the input has no default.
    AbsentOutput {
        argument: Node,
    },
    ConfigMap(ConfigMapFault),
    Tag(Box<TagFault>),
}

#[derive(Clone, Copy)]
pub(crate) struct Binder<'a> {
    pub world: &'a World,
    pub evaluator: &'a Evaluator,
    pub namespace: &'a str,
    pub globals: &'a dyn Bindings,
}

#[derive(Debug)]
pub(crate) struct Bound {
    pub template: Node,
    pub unseen: Vec<NotVisible>,
}

impl Binder<'_> {
    /// Marks an argument whose value is the output of a skipped node, so that it counts as not passed.
    pub(crate) const ABSENT: &'static str = "$absent";

    pub(crate) fn bind(&self, template: Template, arguments: &Node) -> Result<Bound, BindFault> {
        let mut bound = Bound { template: template.0.clone(), unseen: Vec::new() };
        for (index, input) in template.input_parameters().iter().enumerate() {
            let argument = arguments["parameters"].named(input["name"].str());
            let parameter = self.parameter(input, argument, &mut bound.unseen)?;
            bound.template.member_mut("inputs").member_mut("parameters").items_mut()[index] = parameter;
        }
        for (index, input) in template.input_artifacts().iter().enumerate() {
            let artifact = artifact(input, arguments["artifacts"].named(input["name"].str()))?;
            bound.template.member_mut("inputs").member_mut("artifacts").items_mut()[index] = artifact;
        }
        Ok(bound)
    }

    fn parameter(
        &self,
        input: &Node,
        argument: Option<&Node>,
        unseen: &mut Vec<NotVisible>,
    ) -> Result<Node, BindFault> {
        let own = Node::first_set([&input["value"], &input["default"]]);
        let (mut value, value_from) = match argument {
            Some(argument) if argument[Self::ABSENT].is_set() && !own.is_set() && !input["valueFrom"].is_set() => {
                return Err(BindFault::AbsentOutput { argument: argument[Self::ABSENT].clone() });
            }
            Some(argument) if argument["value"].is_set() => (argument["value"].overriding(&own), Node::NULL),
            // An argument without a value erases the input's own.
            Some(argument) if !argument[Self::ABSENT].is_set() => (Node::default(), &argument["valueFrom"]),
            _ => (own, &input["valueFrom"]),
        };
        if let Some(selector) = value_from["configMapKeyRef"].if_set() {
            let pass = self.evaluator.pass(Pass::TemplateGlobals, self.globals).requiring(Strictness::All);
            let value_from = value_from.clone().with("configMapKeyRef", pass.apply(selector).map_err(BindFault::Tag)?);
            value = parameter_value(self.world, self.namespace, &value_from, unseen).map_err(BindFault::ConfigMap)?;
        }
        if !value.is_set() {
            return Err(BindFault::ParameterNotSupplied {
                input: input.clone(),
                argument: argument.cloned().unwrap_or_default(),
            });
        }
        let mut parameter = input.clone().with("value", value).with("valueFrom", value_from.clone());
        Type::PARAMETER.sort(parameter.members_mut());
        Ok(parameter)
    }
}

/// An argument replaces the whole input, but for where and how it is unpacked.
fn artifact(input: &Node, argument: Option<&Node>) -> Result<Node, BindFault> {
    let is_required = !input["optional"].is_true() && !Location(input).is_complete_or_keyed();
    if is_required
        && !argument.is_some_and(|argument| Location(argument).is_complete_or_keyed() || argument.has_holes())
    {
        return Err(BindFault::ArtifactNotSupplied { input: input.clone() });
    }
    let placed = |argument: &Node| {
        ["path", "mode", "recurseMode"]
            .iter()
            .fold(argument.clone(), |artifact, key| artifact.with(key, input[key].clone()))
    };
    Ok(argument.map_or_else(|| input.clone(), placed))
}
