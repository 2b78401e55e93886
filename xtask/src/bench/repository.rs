//! A repository of 600 files and over 100,000 lines, in which teams share libraries of templates.

use std::fs;
use std::path::Path;

use anyhow::Result;

const TEAMS: usize = 50;
const LIBRARIES: usize = 200;
const PIPELINES: usize = 350;
const TEMPLATES_IN_A_LIBRARY: usize = 16;
const TASKS_IN_A_PIPELINE: usize = 18;

pub(super) fn write(folder: &Path) -> Result<()> {
    let libraries = (0..LIBRARIES).map(|at| (at, format!("library-{at}.yaml"), library(at)));
    let pipelines = (0..PIPELINES).map(|at| (at, format!("pipeline-{at}.yaml"), pipeline(at)));
    let deployments = (0..TEAMS).map(|at| (at, "dashboard.yaml".to_owned(), deployment(at)));
    for (at, name, text) in libraries.chain(pipelines).chain(deployments) {
        let team = folder.join(format!("team-{}", at % TEAMS));
        fs::create_dir_all(&team)?;
        fs::write(team.join(name), text)?;
    }
    Ok(())
}

fn library(number: usize) -> String {
    let template = |at| {
        format!(
            r#"
    - name: work-{at}
      inputs:
        parameters: [{{name: table}}]
      outputs:
        parameters: [{{name: rows, valueFrom: {{path: /tmp/rows}}}}]
      container:
        image: registry.example/etl:{number}.{at}
        command: [load, "--table={{{{inputs.parameters.table}}}}", "{{{{= sprig.upper(workflow.name) }}}}"]
        env:
          - {{name: RUN, value: "{{{{workflow.name}}}}"}}
        resources:
          requests: {{cpu: 500m, memory: 1Gi}}"#
        )
    };
    let templates: String = (0..TEMPLATES_IN_A_LIBRARY).map(template).collect();
    format!(
        "apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata:
  name: library-{number}
spec:
  templates:{templates}
"
    )
}

/// Each pipeline calls four libraries, and one of those is called by all.
fn pipeline(number: usize) -> String {
    let task = |at: usize| {
        let (library, template) = (number * (at % 4) % LIBRARIES, (number + at) % TEMPLATES_IN_A_LIBRARY);
        let depends = if at == 0 { String::new() } else { format!("depends: task-{}", (at - 1) / 2) };
        format!(
            r#"
            - name: task-{at}
              {depends}
              templateRef:
                name: library-{library}
                template: work-{template}
              arguments:
                parameters:
                  - name: table
                    value: "{{{{workflow.parameters.schema}}}}.table_{at}""#
        )
    };
    let tasks: String = (0..TASKS_IN_A_PIPELINE).map(task).collect();
    let minute = number % 60;
    format!(
        "apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: pipeline-{number}
spec:
  schedules: ['{minute} 4 * * *']
  timezone: Europe/Berlin
  workflowSpec:
    entrypoint: main
    arguments:
      parameters: [{{name: schema, value: team_{number}}}]
    templates:
      - name: main
        dag:
          tasks:{tasks}
"
    )
}

fn deployment(number: usize) -> String {
    format!(
        "apiVersion: apps/v1
kind: Deployment
metadata:
  name: dashboard-{number}
spec:
  template:
    spec:
      containers: [{{name: web, image: registry.example/dashboard}}]
"
    )
}
