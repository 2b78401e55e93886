//! The client against a real Argo Server, which the variables of `./dev sandbox` name.
#![cfg(test)]

use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, error};

use foresail_client::{Client, Error, Kind, Reply, Request, Transport};
use pollster::block_on;
use serde_json::{Value, json};

const NAMESPACE: &str = "argo";

struct Http {
    base: String,
    token: String,
}

impl Http {
    fn sandbox() -> Self {
        // These tests create objects, so they must never follow ARGO_SERVER to a real cluster.
        let address = env::var("FORESAIL_SANDBOX").expect("run these through ./dev test");
        let base = format!("http://{address}/");
        Self { base, token: env::var("ARGO_TOKEN").unwrap() }
    }

    fn exchange(&self, request: Request) -> Result<Reply, Box<dyn error::Error>> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let request = ureq::http::Request::builder()
            .method(request.method.as_str())
            .uri(format!("{}{}", self.base, request.path))
            .header("authorization", &self.token)
            .body(request.body.unwrap_or_default())?;
        let mut response = config.build().new_agent().run(request)?;
        Ok(Reply { status: response.status().as_u16(), body: response.body_mut().read_to_string()? })
    }
}

impl Transport for Http {
    async fn send(&self, request: Request) -> Result<Reply, String> {
        self.exchange(request).map_err(|error| error.to_string())
    }
}

fn argo() -> Client<Http> {
    Client::new(Http::sandbox())
}

/// A name that no earlier run against the same sandbox has used.
fn fresh(prefix: &str) -> String {
    format!("{prefix}-{}", SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis())
}

fn manifest(kind: Kind, name: &str, entrypoint: &str) -> Value {
    let templates = json!([{ "name": "main", "container": { "image": "alpine" } }]);
    let mut spec = json!({ "entrypoint": entrypoint, "templates": templates });
    if kind == Kind::CronWorkflow {
        spec = json!({ "schedules": ["0 3 * * *"], "workflowSpec": spec });
    }
    json!({ "kind": kind, "metadata": { "name": name }, "spec": spec })
}

#[test]
fn the_server_describes_itself() {
    assert!(block_on(argo().version()).unwrap().version.starts_with('v'));
    assert_eq!(block_on(argo().info()).unwrap().managed_namespace, None);
    assert_eq!(block_on(argo().user_info()).unwrap().email, None);
}

#[test]
fn lint_stores_nothing_and_create_stores_once() {
    for kind in Kind::ALL {
        let name = fresh("once");
        let object = manifest(kind, &name, "main");
        let get = || block_on(argo().get(kind, NAMESPACE, &name));
        let create = || block_on(argo().create(kind, NAMESPACE, &object));

        assert_eq!(block_on(argo().lint(kind, NAMESPACE, &object)), Ok(()));
        assert!(matches!(get(), Err(Error::NotFound(_))), "{kind}");

        let created = create().unwrap();
        assert_eq!(created["kind"], kind.name());
        assert_eq!(get().unwrap()["metadata"]["uid"], created["metadata"]["uid"]);
        assert!(matches!(create(), Err(Error::AlreadyExists(_))), "{kind}");
    }
}

#[test]
fn a_faulty_manifest_is_invalid_whatever_the_status() {
    for kind in Kind::ALL {
        let object = manifest(kind, "faulty", "absent");
        let linted = block_on(argo().lint(kind, NAMESPACE, &object));
        let created = block_on(argo().create(kind, NAMESPACE, &object)).map(drop);
        for outcome in [linted, created] {
            let Err(Error::Invalid(message)) = outcome else { panic!("{kind}: {outcome:?}") };
            assert!(message.contains("'absent' undefined") && !message.contains("rpc"), "{message}");
        }
    }
}

#[test]
fn lint_finds_templates_in_the_given_namespace() {
    let name = fresh("library");
    let library = manifest(Kind::WorkflowTemplate, &name, "main");
    block_on(argo().create(Kind::WorkflowTemplate, NAMESPACE, &library)).unwrap();
    let workflow = json!({ "metadata": { "name": "user" }, "spec": { "workflowTemplateRef": { "name": name } } });
    let lint = |namespace| block_on(argo().lint(Kind::Workflow, namespace, &workflow));

    // The server reads templates from a cache, which lags a little.
    let pause = || std::thread::sleep(std::time::Duration::from_millis(100));
    assert!((0..300).any(|_| lint(NAMESPACE).inspect_err(|_| pause()).is_ok()));
    assert!(lint("default").is_err());
}

#[test]
fn the_objects_own_namespace_wins() {
    let mut object = manifest(Kind::Workflow, &fresh("placed"), "main");
    object["metadata"]["namespace"] = "default".into();
    let created = block_on(argo().create(Kind::Workflow, NAMESPACE, &object)).unwrap();
    assert_eq!(created["metadata"]["namespace"], "default");
}

#[test]
fn update_keeps_what_the_cluster_added_and_notices_a_race() {
    for kind in [Kind::CronWorkflow, Kind::WorkflowTemplate, Kind::ClusterWorkflowTemplate] {
        let mut object = manifest(kind, &fresh("updated"), "main");
        let mut first = object.clone();
        first["metadata"]["labels"] = json!({ "owner": "cluster", "edition": "1" });
        first["status"] = json!({ "succeeded": 7 });
        let live = block_on(argo().create(kind, NAMESPACE, &first)).unwrap();

        object["metadata"]["labels"] = json!({ "edition": "2" });
        let updated = block_on(argo().update(kind, &live, &object)).unwrap();
        assert_eq!(updated["metadata"]["labels"]["owner"], "cluster");
        assert_eq!(updated["metadata"]["labels"]["edition"], "2");
        if kind == Kind::CronWorkflow {
            assert_eq!(updated["status"]["succeeded"], 7);
        }
        assert_eq!(block_on(argo().update(kind, &live, &object)), Err(Error::Stale));
    }
}

#[test]
fn a_wrong_token_is_unauthenticated() {
    let stranger = Client::new(Http { token: "Bearer wrong".into(), ..Http::sandbox() });
    let outcome = block_on(stranger.get(Kind::CronWorkflow, NAMESPACE, "any"));
    assert_eq!(outcome, Err(Error::Unauthenticated));
}

#[test]
fn a_wrong_prefix_is_not_taken_for_success() {
    let mut transport = Http::sandbox();
    transport.base.push_str("wrong/");
    assert_eq!(block_on(Client::new(transport).version()), Err(Error::NotArgo(200)));
}
