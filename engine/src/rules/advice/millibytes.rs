use crate::edit::respell;
use crate::model::Template;
use crate::rules::{Findings, Report, Rule};
use crate::value::Node;

pub(super) const RULE: Rule = Rule {
    code: "millibytes",
    explanation: "In a quantity, `m` means a thousandth. So `memory: 512m` is half a byte, and Kubernetes accepts it.",
    example: "
entrypoint: main
templates:
  - name: main
    container:
      image: alpine
      command: [echo]
      resources: {limits: {cpu: 500m, memory: 512m}}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let sources = &findings.world.sources;
    let containers = findings.objects().flat_map(|object| object.templates()).flat_map(containers);
    let amounts = containers.flat_map(|container| container["resources"].members());
    let sizes = amounts.flat_map(|(_, amounts)| [&amounts["memory"], &amounts["ephemeral-storage"]]);
    for span in sizes.filter_map(|size| size.origin.span()) {
        let written = sources.text(span).trim_matches(['"', '\'']);
        // Kubernetes itself writes a size such as 1.1Gi in thousandths, with many more digits.
        let is_short_number = |number: &&str| number.len() <= 6 && number.parse::<u32>().is_ok();
        let Some(number) = written.strip_suffix('m').filter(is_short_number) else { continue };
        let Some(edit) = respell(span, written, &format!("{number}Mi"), sources) else { continue };
        let message = format!("`{written}` counts thousandths of a byte. For mebibytes, write `{number}Mi`.");
        report.warning(span, message).suggest(format!("Write `{number}Mi`"), [edit]);
    }
}

fn containers(Template(template): Template<'_>) -> impl Iterator<Item = &Node> {
    let lists = [&template["initContainers"], &template["sidecars"], &template["containerSet"]["containers"]];
    [&template["container"], &template["script"]].into_iter().chain(lists.into_iter().flat_map(Node::items))
}
