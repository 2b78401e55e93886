//! How the nodes of a real run have ended, as assumptions for a preview.

use crate::model::{Assumption, Ending};
use crate::value::Node;

/// By each node's name without the run's. One that has only done what a preview assumes anyway is left out.
pub fn outcomes(workflow: &Node) -> impl Iterator<Item = (String, Assumption)> {
    workflow["status"]["nodes"].members().iter().filter_map(|(_, node)| {
        let key = node["name"].str().strip_prefix(workflow["metadata"]["name"].str())?;
        Some((key.to_owned(), outcome(node).filter(|outcome| *outcome != Assumption::default())?))
    })
}

fn outcome(node: &Node) -> Option<Assumption> {
    // The others end as the nodes in them do.
    if !matches!(node["type"].str(), "Pod" | "HTTP" | "Plugin" | "Suspend") {
        return None;
    }
    let ending = match node["phase"].str() {
        "Succeeded" => Ending::Succeeded,
        "Running" if node["daemoned"].is_true() => Ending::Succeeded,
        "Failed" => Ending::Failed,
        "Error" => Ending::Error,
        _ => return None,
    };
    let (outputs, text) = (&node["outputs"], |value: &Node| value.if_set().map(|value| value.str().to_owned()));
    let parameter = |parameter: &Node| Some((parameter["name"].str().to_owned(), text(&parameter["value"])?));
    Some(Assumption {
        ending,
        exit_code: outputs["exitCode"].str().parse().ok().filter(|_| ending != Ending::Succeeded),
        result: text(&outputs["result"]),
        parameters: outputs["parameters"].items().iter().filter_map(parameter).collect(),
        ip: text(&node["podIP"]),
    })
}
