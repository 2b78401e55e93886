//! The run as the graph draws it.

use foresail_engine::explain::{self, chart};
use foresail_engine::model::{Template, TemplateKind};
use foresail_engine::run::{Doubt, NodeKind, RunNode};
use foresail_engine::value::Node;
use foresail_protocol::{NodeRow, Part, Role};

use crate::node::row;
use crate::view::{View, rich};

pub(crate) fn parts(view: View) -> Vec<Part> {
    let part = |explain::Part { role, node, label, parent, after, retry }| Part {
        role: match role {
            explain::Role::Node => Role::Node,
            explain::Role::Hook => Role::Hook,
            explain::Role::Loop => Role::Loop,
            explain::Role::Junction => Role::Junction,
        },
        node: NodeRow { label: rich(label), ..row(view, node) },
        caption: rich(&if role == explain::Role::Loop { "loop".to_owned() } else { caption(node) }),
        may_not_run: may_not_run(node),
        retries: retry.if_set().map(|retry| match &retry["limit"] {
            limit if limit.is_set() => limit.as_int().map_or_else(|| "?".to_owned(), |limit| limit.to_string()),
            _ if retry["expression"].is_set() => "?".to_owned(),
            _ => "∞".to_owned(),
        }),
        parent,
        after,
    };
    chart(view.run).into_iter().map(part).collect()
}

fn may_not_run(node: &RunNode) -> bool {
    node.kind == NodeKind::Unknown || node.doubt.as_ref().is_some_and(Doubt::is_of_existence)
}

fn caption(node: &RunNode) -> String {
    let (template, reference) = (Template(&node.template), &node.call["templateRef"]);
    let remark = node.remark().filter(|_| node.kind == NodeKind::Skipped || may_not_run(node));
    match (node.kind, remark) {
        (NodeKind::Unknown, _) if reference.is_set() => {
            format!("{}/{}: not previewed", reference["name"].str(), reference["template"].str())
        }
        (NodeKind::Unknown, _) if matches!(node.doubt, Some(Doubt::Refused)) => "has a mistake".to_owned(),
        (NodeKind::TaskGroup, _) => "loop".to_owned(),
        (NodeKind::Retry, _) => "attempts".to_owned(),
        (NodeKind::Steps | NodeKind::Dag, _) | (_, None) => {
            let image = node.call["image"].if_set().or(template.body()["image"].if_set());
            image.map_or(template.kind().map_or("", TemplateKind::field), without_registry).to_owned()
        }
        (_, Some(remark)) => remark,
    }
}

/// A box has room for `etl:2.4`, and not for what comes before.
fn without_registry(image: &Node) -> &str {
    image.str().rsplit('/').next().filter(|_| !image.has_holes()).unwrap_or(image.str())
}
