//! What is in a pod.

use super::RunPhase::{Error, Succeeded};
use super::case;
use crate::explain::without_plumbing;
use crate::limits;

const CONTAINER: &str = "container: {image: a, command: [b]}";

fn leaf(spec: &str, template: &str) -> String {
    let body = if template.contains("container") && !template.contains("podSpecPatch") { "" } else { CONTAINER };
    format!("{spec}\ntemplates:\n- name: main\n  {body}\n  {template}")
}

fn configured(settings: &str, spec: &str) -> String {
    format!("kind: ConfigMap\nmetadata: {{name: workflow-controller-configmap}}\ndata: {{{settings}}}\n---\n{spec}")
}

#[test]
fn the_main_container_is_wrapped_and_has_argos_variables() {
    let spec = "templates:\n- {name: main, script: {image: a, command: [sh], source: date}}";
    let command = r#"["/var/run/argo/argoexec","emissary","--loglevel","info","--log-format","text","--gloglevel","0","--","sh"]"#;
    case().check_pod(spec, "spec/containers/main/command", command);
    case().check_pod(spec, "spec/containers/main/args", r#"["/argo/staging/script"]"#);
    case().on("3.7").check_pod(spec, "spec/containers/wait/image", r#""quay.io/argoproj/argoexec:v3.7.18""#);
    case().on("4.1").check_pod(spec, "spec/containers/main/env/ARGO_WORKFLOW_NAME/value", r#""wf""#);
    case().on("4.0").check_pod(spec, "spec/containers/main/env/ARGO_WORKFLOW_NAME", "null");
}

#[test]
fn an_images_entrypoint_is_configured_or_unknown() {
    let spec = leaf("", "container: {image: web}");
    case().check_pod(&spec, "spec/containers/main/args", r#"["⟦cmd of the image⟧"]"#);
    case().check_pod(&configured("images: 'web: {cmd: [serve]}'", &spec), "spec/containers/main/args", r#"["serve"]"#);
}

#[test]
fn placement_comes_whole_from_the_template_its_caller_or_the_spec() {
    let spec = "nodeSelector: {from: spec}\ntolerations: [{key: spec}]\ntemplates:
- {name: main, nodeSelector: {from: caller}, steps: [[{name: a, template: say}]]}";
    case().check_pod(spec, "spec/nodeSelector", r#"{"from":"caller"}"#);
    case().check_pod(spec, "spec/tolerations", r#"[{"key":"spec"}]"#);
    case().check_pod(
        &leaf("tolerations: [{key: spec}]", "tolerations: [{key: own}]"),
        "spec/tolerations",
        r#"[{"key":"own"}]"#,
    );
}

#[test]
fn specs_merge_over_their_reference_and_the_controllers_defaults() {
    let template =
        "kind: WorkflowTemplate\nmetadata: {name: lib}\nspec: {tolerations: [{key: a, value: lib}, {key: b}]}";
    let workflow = "entrypoint: say\nworkflowTemplateRef: {name: lib}\ntolerations: [{key: a, value: own}]\ntemplates:";
    let spec =
        configured("workflowDefaults: 'spec: {tolerations: [{key: c}]}'", &format!("{template}\n---\n{workflow}"));
    case().check_pod(&spec, "spec/tolerations", r#"[{"key":"a","value":"own"},{"key":"b"},{"key":"c"}]"#);
}

#[test]
fn template_defaults_and_the_configured_main_container_lie_underneath() {
    let spec = leaf("templateDefaults: {container: {workingDir: /w}, script: {image: other}}", "");
    case().check_pod(&spec, "spec/containers/main/workingDir", r#""/w""#);
    let spec = configured("mainContainer: 'resources: {limits: {cpu: 0.5}}'", &leaf("", ""));
    case().check_pod(&spec, "spec/containers/main/resources", r#"{"limits":{"cpu":"500m"},"requests":{"cpu":"500m"}}"#);
}

#[test]
fn which_metadata_wins_differs_by_release() {
    let spec = leaf("podMetadata: {labels: {tier: spec}}", "metadata: {labels: {tier: own}}");
    case().on("4.1").check_pod(&spec, "metadata/labels/tier", r#""own""#);
    case().on("4.0.4").check_pod(&spec, "metadata/labels/tier", r#""spec""#);
}

#[test]
fn the_templates_patch_follows_the_specs() {
    let spec = leaf("podSpecPatch: '{hostname: spec, subdomain: spec}'", "podSpecPatch: 'hostname: \"{{pod.name}}\"'");
    case().check_pod(&spec, "spec/hostname", r#""wf""#);
    case().check_pod(&spec, "spec/subdomain", r#""spec""#);
}

#[test]
fn only_mounted_volumes_join_the_pod() {
    let claim =
        "[{metadata: {name: work}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]";
    let mounts = "container: {image: a, command: [b], volumeMounts: [{name: work, mountPath: /w, readOnly: true}]}";
    let spec = leaf(&format!("volumes: [{{name: idle, emptyDir: {{}}}}]\nvolumeClaimTemplates: {claim}"), mounts);
    case().check_pod(&spec, "spec/volumes/work/persistentVolumeClaim", r#"{"claimName":"wf-work"}"#);
    case().check_pod(&spec, "spec/volumes/idle", "null");
    case().check_pod(&spec, "spec/containers/wait/volumeMounts/work", r#"{"name":"work","mountPath":"/mainctrfs/w"}"#);
}

#[test]
fn an_artifact_passes_by_its_key_in_the_repository() {
    let spec = r#"templates:
- name: main
  steps:
  - [{name: a, template: make}]
  - [{name: b, template: use, arguments: {artifacts: [{name: in, from: "{{steps.a.outputs.artifacts.site}}"}]}}]
- {name: make, container: {image: a, command: [b]}, outputs: {artifacts: [{name: site, path: /site}]}}
- {name: use, container: {image: a, command: [b]}, inputs: {artifacts: [{name: in, path: /in/}]}}"#;
    let spec =
        configured("artifactRepository: 's3: {endpoint: e, bucket: b, accessKeySecret: {name: login, key: id}}'", spec);
    case().check_pod(
        &spec,
        "spec/volumes/login/secret",
        r#"{"secretName":"login","items":[{"key":"id","path":"id"}]}"#,
    );
    case().check_pod(&spec, "spec/containers/main/volumeMounts/input-artifacts/mountPath", r#""/in""#);
    let run = case().run(&spec);
    assert_eq!(
        run.nodes[4].template["inputs"]["artifacts"].items()[0]["s3"].to_json(),
        r#"{"key":"wf/wf-make-3986212215/site.tgz"}"#
    );
}

#[test]
fn a_resource_template_runs_the_executor_alone() {
    let spec = "templates:\n- {name: main, resource: {action: create, setOwnerReference: true, manifest: 'kind: Job'}}";
    let run = case().run(spec);
    assert!(
        run.nodes[0].template["resource"]["manifest"]
            .str()
            .starts_with("kind: Job\nmetadata:\n  ownerReferences:\n  - apiVersion")
    );
    case().check_pod(spec, "spec/containers/wait", "null");
    case().check_pod(spec, "spec/containers/main/securityContext/runAsUser", "8737");
}

#[test]
fn admission_takes_the_priority_from_the_class() {
    let classes = "kind: PriorityClass\nmetadata: {name: usual}\nvalue: 7\nglobalDefault: true\n---\n";
    case().check_pod(&leaf("priority: 10", ""), "spec/priority", "0");
    case().check_pod(&format!("{classes}{}", leaf("", "")), "spec/priorityClassName", r#""usual""#);
    case().check_pod(&leaf("podPriorityClassName: other", ""), "spec/priority", r#""⟦value of PriorityClass other⟧""#);
    case().on("3.6").check(&leaf("podPriority: 5", ""), Error, &["Error"]);
}

#[test]
fn the_shorter_time_limit_applies() {
    case().check_pod(
        &leaf("activeDeadlineSeconds: 600", "activeDeadlineSeconds: '60'"),
        "spec/activeDeadlineSeconds",
        "60",
    );
    case().check_pod(
        &leaf("activeDeadlineSeconds: 30", "activeDeadlineSeconds: 60"),
        "spec/activeDeadlineSeconds",
        "29",
    );
}

#[test]
fn a_pod_without_an_init_container_has_a_supervisor() {
    let spec = configured("initlessPod: 'enabled: true'", &leaf("", ""));
    case().check_pod(&spec, "spec/initContainers", "null");
    case().check_pod(&spec, "spec/containers/supervisor/env/ARGO_INITLESS_POD/value", r#""true""#);
}

#[test]
fn before_4_1_a_container_called_supervisor_is_like_any_other() {
    let pod = |name: &str| {
        let spec = format!(
            "templates:
- name: main
  volumes: [{{name: work, emptyDir: {{}}}}]
  inputs: {{artifacts: [{{name: a, path: /a, raw: {{data: x}}}}]}}
  containerSet:
    volumeMounts: [{{name: work, mountPath: /work}}]
    containers: [{{name: main, image: i, command: [a]}}, {{name: {name}, image: i, command: [b]}}]"
        );
        let pod = case().on("4.0").run(&spec).nodes[0].pod.clone().unwrap();
        [&pod, &without_plumbing(&pod)].map(|pod| pod.to_json().replace(name, "NAME"))
    };
    assert_eq!(pod("supervisor"), pod("overseer"));
}

#[test]
fn kubernetes_refuses_what_breaks_its_rules() {
    for fault in [
        "metadata: {labels: {team: a b}}",
        "sidecars: [{name: wait, image: a, command: [b]}]",
        "tolerations: [{key: a, operator: Exists, value: b}]",
        "volumes: [{name: v, secret: {secretName: s, defaultMode: 644}}]",
        "hostAliases: [{ip: db}]",
        "container: {image: a, command: [b], ports: [{containerPort: 70000}]}",
        "container: {image: a, command: [b], resources: {requests: {nvidia.com/gpu: 1}}}",
        "container: {image: a, command: [b], env: [{name: A, valueFrom: {fieldRef: {fieldPath: status.phase}}}]}",
        "container: {image: a, command: [b], readinessProbe: {periodSeconds: 5}}",
    ] {
        case().check(&leaf("", fault), Error, &["Error"]);
    }
}

#[test]
fn a_volume_that_two_scopes_fill_in_differently_is_in_doubt() {
    let spec = r#"volumes: [{name: v, persistentVolumeClaim: {claimName: "{{inputs.parameters.claim}}"}}]
templates:
- name: main
  steps: [[{name: each, template: outer, withItems: [a, b], arguments: {parameters: [{name: claim, value: "{{item}}"}]}}]]
- {name: outer, inputs: {parameters: [{name: claim}]}, steps: [[{name: use, template: use}]]}
- {name: use, container: {image: a, command: [b], volumeMounts: [{name: v, mountPath: /v}]}}"#;
    let nodes =
        ["Steps", "[0].each(0:a) Steps", "[0].each(0:a)[0].use", "[0].each(1:b) Steps", "[0].each(1:b)[0].use ?"];
    case().check(spec, Succeeded, &nodes);
}

#[test]
fn a_windows_pipe_is_not_mirrored() {
    let spec = r"templates:
- name: main
  nodeSelector: {kubernetes.io/os: windows}
  volumes: [{name: pipe, emptyDir: {}}]
  container: {image: a, command: [b], volumeMounts: [{name: pipe, mountPath: '\\.\pipe\docker'}]}";
    case().check_pod(spec, "spec/containers/wait/volumeMounts/pipe", "null");
}

#[test]
fn a_resource_that_archives_logs_has_a_companion_whatever_the_repository() {
    let spec = "archiveLogs: true\ntemplates:\n- {name: main, resource: {action: get, flags: [pods]}}";
    case().check_pod(spec, "spec/containers/wait/name", r#""wait""#);
}

#[test]
fn the_longest_loop_of_ordinary_pods_is_within_the_limit_on_work() {
    const SAMPLE: usize = 100;
    let run = case().run(&format!(
        r#"
arguments: {{parameters: [{{name: tag, value: v1}}]}}
templates:
- name: main
  dag:
    tasks:
    - {{name: each, template: work, withSequence: {{count: {SAMPLE}}}, arguments: {{parameters: [{{name: shard, value: "{{{{item}}}}"}}]}}}}
- name: work
  inputs: {{parameters: [{{name: shard}}]}}
  outputs: {{parameters: [{{name: rows, valueFrom: {{path: /tmp/rows}}}}]}}
  container:
    image: "registry.example/etl:{{{{workflow.parameters.tag}}}}"
    command: [load, "--shard={{{{inputs.parameters.shard}}}}", "{{{{= sprig.upper(workflow.parameters.tag) }}}}"]
    env: [{{name: RUN, value: "{{{{workflow.name}}}}"}}]
    resources: {{requests: {{cpu: 500m, memory: 1Gi}}}}"#
    ));
    assert_eq!(run.nodes.iter().filter(|node| node.pod.is_some()).count(), SAMPLE);
    let longest = run.work / SAMPLE * limits::ITERATIONS;
    assert!(longest <= limits::work::of_a_run(limits::NODES), "{longest}");
}

#[test]
fn a_pod_with_limits_requests_the_most_that_its_containers_and_sidecars_do_at_one_time() {
    let spec = r#"templates:
- name: main
  podSpecPatch: '{"resources": {"limits": {"cpu": "4", "memory": "4Gi"}}}'
  container: {image: a, command: [b], resources: {requests: {cpu: 100m, memory: 100Mi}}}
  initContainers:
  - {name: early, image: a, restartPolicy: Always, resources: {requests: {cpu: 500m, memory: 10Mi}}}
  - {name: once, image: a, resources: {requests: {cpu: 50m, memory: 200Mi}}}
  - {name: late, image: a, restartPolicy: Always, resources: {requests: {cpu: 7m, memory: 1Mi}}}"#;
    case().check_pod(spec, "spec/resources/requests", r#"{"cpu":"607m","memory":"210Mi"}"#);
}
