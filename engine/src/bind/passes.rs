use crate::lang::tags::{Bindings, Evaluator, Scope, Table, TagFault};
use crate::model::{Difference, Template, Type, Version, without_emptied};
use crate::value::{Node, Pass};

/// Replaces the variables of `scope`, and then once more with the inputs as the first pass left them.
pub(crate) fn substitute_template(
    template: &Node,
    scope: &dyn Bindings,
    evaluator: &Evaluator,
    version: Version,
) -> Result<Node, Box<TagFault>> {
    let template = evaluator.pass(Pass::TemplateGlobals, scope).apply(template)?;
    let own = own_variables(Template(&template));
    let both = Scope(&[scope, &own]);
    let second: &dyn Bindings = if version.has(Difference::GlobalsInSecondPass) { &both } else { &own };
    Ok(without_emptied(evaluator.pass(Pass::TemplateInputs, second).apply(&template)?, Type::TEMPLATE))
}

/// `inputs.parameters.NAME` for each input.
pub(crate) fn input_variables(template: Template) -> Table {
    let mut table = Table::default();
    for parameter in template.input_parameters().iter().filter(|parameter| parameter["value"].is_set()) {
        table.set(["inputs.parameters.", parameter["name"].str()].concat(), parameter["value"].clone());
    }
    table
}

/// The inputs, and the paths of the artifacts and outputs.
pub(crate) fn own_variables(template: Template) -> Table {
    let mut table = input_variables(template).with("inputs.parameters", template["inputs"]["parameters"].to_json());
    let mut declare = |prefix: &str, holder: &Node, path: &Node| {
        if path.is_set() {
            table.set([prefix, ".", holder["name"].str(), ".path"].concat(), path.clone());
        }
    };
    for artifact in template.input_artifacts() {
        declare("inputs.artifacts", artifact, &artifact["path"]);
    }
    for artifact in template.output_artifacts() {
        declare("outputs.artifacts", artifact, &artifact["path"]);
    }
    for parameter in template.output_parameters() {
        declare("outputs.parameters", parameter, &parameter["valueFrom"]["path"]);
    }
    table
}
