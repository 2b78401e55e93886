//! Each test gives a Workflow's spec, whose `templates` come last, and may call the templates in `SHARED`.

mod flow;
mod pods;
mod unknowns;
mod values;

use itertools::Itertools;

use super::*;
use crate::model::{Assumption, Context};
use crate::testing::{context, world_in};
use crate::value::Text;

const SHARED: &str = r#"
- name: say
  inputs: {parameters: [{name: text, default: ""}]}
  container: {image: alpine, command: [echo], args: ["{{inputs.parameters.text}}"]}
- name: emit
  container: {image: alpine, command: [echo]}
  outputs: {parameters: [{name: out, valueFrom: {path: /out}}]}
"#;

struct Case(Context);

fn case() -> Case {
    Case(context())
}

impl Case {
    fn on(self, version: &str) -> Self {
        Self(Context { version: version.parse().unwrap(), ..self.0 })
    }

    fn assuming(mut self, key: &str, json: &str) -> Self {
        self.0.assumptions.by_key.insert(key.to_owned(), serde_json::from_str::<Assumption>(json).unwrap());
        self
    }

    /// `say(TEXT)` in a step stands for calling `say` with that text.
    fn run(self, spec: &str) -> Run {
        let call = regex::Regex::new(r#"say\(("[^"]*")\)"#).unwrap();
        let spec =
            call.replace_all(spec.trim_end(), "template: say, arguments: {parameters: [{name: text, value: $1}]}");
        let entrypoint = if spec.contains("entrypoint:") { "" } else { "entrypoint: main\n" };
        let (others, spec) = spec.split_at(spec.rfind("\n---\n").map_or(0, |cut| cut + "\n---\n".len()));
        let world = world_in(self.0, &format!("{others}{entrypoint}{spec}{SHARED}"));
        run(&world, world.catalog.objects.last().unwrap(), Entry::Submitted, &Validated::default())
    }

    /// The run's phase, and a line for each node but step groups: its name, what is not plain about it, and its `args`.
    #[track_caller]
    fn check(self, spec: &str, phase: RunPhase, nodes: &[&str]) {
        let run = self.run(spec);
        let line = |node: &RunNode| {
            let args = node
                .pod
                .iter()
                .filter_map(|pod| pod["spec"]["containers"].named("main"))
                .flat_map(|main| main["args"].items());
            let args = Text::from(args.map(Node::str).join(" ")).to_string();
            let parts = [
                Some(node.name.to_string().replacen("wf", "", 1)),
                (!matches!(node.kind, NodeKind::Pod | NodeKind::Skipped)).then(|| node.kind.name().to_owned()),
                (node.phase != Phase::Succeeded).then(|| node.phase.name().to_owned()),
                node.doubt.as_ref().map(|_| "?".to_owned()),
                (!args.is_empty()).then(|| format!("> {args}")),
            ];
            parts.into_iter().flatten().join(" ").trim().to_owned()
        };
        let lines: Vec<_> = run.nodes.iter().filter(|node| node.kind != NodeKind::StepGroup).map(line).collect();
        assert_eq!((run.phase, lines), (phase, nodes.iter().map(|&line| line.to_owned()).collect()));
    }

    /// A part of the last pod. A list's item is named by its `name`.
    #[track_caller]
    fn check_pod(self, spec: &str, path: &str, json: &str) {
        let run = self.run(spec);
        let pod = run.nodes.iter().rev().find_map(|node| node.pod.as_ref()).expect("a pod");
        let part = path.split('/').fold(pod, |node, step| node.named(step).unwrap_or(&node[step]));
        assert_eq!(Text::from(part.to_json()).to_string(), json);
    }
}
