//! What matters most about a node, in a few rows.

use itertools::Itertools;

use crate::model::Location;
use crate::run::RunNode;
use crate::value::{Node, yaml_text};

#[derive(Debug)]
pub struct SummaryRow {
    pub label: &'static str,
    /// With its unknowns marked.
    pub text: String,
}

/// For a pod: image, command line, script, input artifacts, resources, placement, priority and account.
/// For a `resource` or `http` template, the manifest or the request.
pub fn summary(node: &RunNode) -> Vec<SummaryRow> {
    let (template, spec) = (&node.template, node.pod.as_ref().map_or(Node::NULL, |pod| &pod["spec"]));
    let names = template["containerSet"]["containers"].items().iter().map(|member| member["name"].str());
    let is_authored = template["container"].is_set() || template["script"].is_set();
    let mains: Vec<_> =
        names.chain(is_authored.then_some("main")).filter_map(|name| spec["containers"].named(name)).collect();
    let for_each_main = |tell: fn(&Node) -> String| match &mains[..] {
        [only] => tell(only),
        several => several.iter().map(|main| format!("{}: {}", main["name"].str(), tell(main))).join("\n"),
    };
    let of_pod = |text: String| if spec.is_set() { text } else { String::new() };
    let resource = &template["resource"];
    let rows = [
        ("Image", for_each_main(|main| main["image"].str().to_owned())),
        ("Command", for_each_main(command_line)),
        ("Script", template["script"]["source"].str().trim_end().to_owned()),
        (
            "Action",
            [resource["action"].str()].into_iter().chain(resource["flags"].items().iter().map(Node::str)).join(" "),
        ),
        ("Manifest", resource["manifest"].str().trim_end().to_owned()),
        ("Request", template["http"].if_set().map(request).unwrap_or_default()),
        ("Plugin", template["plugin"].if_set().map(yaml_text).unwrap_or_default()),
        (
            "Waits",
            template["suspend"]
                .if_set()
                .map(|wait| wait["duration"].if_set().map_or("until it is resumed", Node::str).to_owned())
                .unwrap_or_default(),
        ),
        ("Artifacts", template["inputs"]["artifacts"].items().iter().map(input_artifact).join("\n")),
        ("Resources", for_each_main(|main| resources(&main["resources"]))),
        ("Placement", of_pod(placement(spec))),
        ("Priority", of_pod(priority(spec))),
        ("Account", of_pod(spec["serviceAccountName"].if_set().map_or("default", Node::str).to_owned())),
    ];
    rows.into_iter().filter(|(_, text)| !text.is_empty()).map(|(label, text)| SummaryRow { label, text }).collect()
}

/// Without Argo's wrapper, and quoted as for a shell.
fn command_line(container: &Node) -> String {
    let command = container["command"].items().iter().skip_while(|word| word.str() != "--").skip(1);
    let quoted = |word: &Node| {
        let is_plain = !word.str().is_empty()
            && !word.str().contains(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && !"-_./:=,@%+".contains(c));
        let is_one_unknown = word.as_text().is_some_and(|text| text.pieces().count() == 1 && text.known().is_none());
        if is_plain || is_one_unknown {
            word.str().to_owned()
        } else {
            format!("'{}'", word.str().replace('\'', r"'\''"))
        }
    };
    command.chain(container["args"].items()).map(quoted).join(" ")
}

fn request(http: &Node) -> String {
    let line = format!("{} {}", http["method"].if_set().map_or("GET", Node::str), http["url"].str());
    let header = |header: &Node| {
        format!("{}: {}", header["name"].str(), header["value"].if_set().map_or("(from a Secret)", Node::str))
    };
    let body = http["body"].if_set().map(|body| format!("\n{}", body.str()));
    [line].into_iter().chain(http["headers"].items().iter().map(header)).chain(body).join("\n")
}

/// Such as `/in from s3 reports/today.tgz`.
fn input_artifact(artifact: &Node) -> String {
    let (place, location) = (artifact["path"].if_set().unwrap_or(&artifact["name"]).str(), Location(artifact));
    let Some(store) = location.store() else {
        let source = artifact["from"].if_set();
        return source
            .map_or_else(|| format!("{place} is not supplied"), |from| format!("{place} from {}", from.str()));
    };
    let address = ["url", "repo"].into_iter().find_map(|member| artifact[store].get(member)).map(Node::str);
    [place, "from", store].into_iter().chain(address.or(location.key())).join(" ")
}

fn resources(resources: &Node) -> String {
    let amounts = |list: &str| {
        let listed =
            resources[list].members().iter().map(|(name, amount)| format!("{name} {}", amount.str())).join(", ");
        (!listed.is_empty()).then(|| format!("{list} {listed}"))
    };
    ["requests", "limits"]
        .into_iter()
        .filter_map(amounts)
        .reduce(|requests, limits| format!("{requests}; {limits}"))
        .unwrap_or_else(|| "none set".to_owned())
}

fn placement(spec: &Node) -> String {
    let selector =
        spec["nodeSelector"].members().iter().map(|(key, value)| format!("{key}={}", value.str())).join(", ");
    let taint = |toleration: &Node| {
        let part = |prefix: &str, key: &str| {
            toleration[key].if_set().map(|part| format!("{prefix}{}", part.str())).unwrap_or_default()
        };
        format!(
            "{}{}{}",
            toleration["key"].if_set().map_or("every taint", Node::str),
            part("=", "value"),
            part(":", "effect")
        )
    };
    let parts = [
        spec["nodeName"].if_set().map(|name| format!("the node {}", name.str())),
        (!selector.is_empty()).then(|| format!("nodes with {selector}")),
        spec["tolerations"].if_set().map(|all| format!("tolerates {}", all.items().iter().map(taint).join(", "))),
        (!spec["affinity"].members().is_empty())
            .then(|| spec["affinity"].members().iter().map(|(kind, _)| kind).join(", ")),
    ];
    parts.into_iter().flatten().reduce(|all, part| format!("{all}; {part}")).unwrap_or_else(|| "any node".to_owned())
}

fn priority(spec: &Node) -> String {
    let value = spec["priority"].as_int().map_or_else(|| spec["priority"].str().to_owned(), |value| value.to_string());
    let class = spec["priorityClassName"]
        .if_set()
        .map_or_else(|| "no class".to_owned(), |name| format!("class {}", name.str()));
    format!("{value}, {class}, {}", spec["preemptionPolicy"].str())
}
