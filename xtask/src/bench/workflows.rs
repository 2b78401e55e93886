//! Workflows of any size, in which each task or item is one pod with an input, an output and an expression.

const WORKER: &str = r#"
    - name: work
      inputs: {parameters: [{name: shard}]}
      outputs: {parameters: [{name: rows, valueFrom: {path: /tmp/rows}}]}
      container:
        image: "registry.example/etl:{{workflow.parameters.tag}}"
        command: [load, "--shard={{inputs.parameters.shard}}", "{{= sprig.upper(workflow.parameters.tag) }}"]
        env: [{name: RUN, value: "{{workflow.name}}"}]
        resources: {requests: {cpu: 500m, memory: 1Gi}}
"#;

/// Task i depends on tasks i-1 and i/2.
pub(super) fn dag(tasks: usize) -> String {
    let numbered = |at: usize| {
        let depends = if at == 0 { String::new() } else { format!("depends: t{} && t{}", at - 1, at / 2) };
        task(&format!("t{at}"), &at.to_string(), &depends)
    };
    workflow(&(0..tasks).map(numbered).collect::<String>())
}

pub(super) fn fan_out(items: usize) -> String {
    workflow(&task("each", "{{item}}", &format!("withSequence: {{count: '{items}'}}")))
}

fn workflow(body: &str) -> String {
    format!(
        "apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {{name: bench}}
spec:
  entrypoint: main
  arguments: {{parameters: [{{name: tag, value: v1}}]}}
  templates:
    - name: main
      dag:
        tasks:{body}{WORKER}"
    )
}

fn task(name: &str, shard: &str, rest: &str) -> String {
    format!(
        "\n        - {{name: {name}, template: work, arguments: {{parameters: [{{name: shard, value: '{shard}'}}]}}, {rest}}}"
    )
}
