//! The client against a real Argo Server, which the variables of `./dev sandbox` name.
#![cfg(test)]

use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{env, error, thread};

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

/// The server reads templates and lists of Workflows from caches, which lag a little.
fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..300).any(|_| {
        holds() || {
            thread::sleep(Duration::from_millis(100));
            false
        }
    })
}

fn manifest(kind: Kind, name: &str, entrypoint: &str) -> Value {
    let templates = json!([{ "name": "main", "container": { "image": "alpine" } }]);
    let mut spec = json!({ "entrypoint": entrypoint, "templates": templates });
    if kind == Kind::CronWorkflow {
        spec = json!({ "schedules": ["0 3 * * *"], "workflowSpec": spec });
    }
    json!({ "kind": kind.name(), "metadata": { "name": name }, "spec": spec })
}

#[test]
fn the_server_describes_itself() {
    let identity = block_on(argo().identity()).unwrap();
    assert!(identity.version.starts_with('v'));
    assert_eq!((identity.managed_namespace, identity.user), (None, None));
}

#[test]
fn a_dry_run_stores_nothing_and_create_stores_once() {
    for kind in Kind::ALL {
        let name = fresh("once");
        let object = manifest(kind, &name, "main");
        let get = || block_on(argo().get(kind, NAMESPACE, &name));
        let create = || block_on(argo().create(kind, NAMESPACE, &object));

        assert_eq!(block_on(argo().dry_run(kind, NAMESPACE, &object)), Ok(()));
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
        let linted = block_on(argo().dry_run(kind, NAMESPACE, &object));
        let created = block_on(argo().create(kind, NAMESPACE, &object)).map(drop);
        for outcome in [linted, created] {
            let Err(Error::Invalid(message)) = outcome else { panic!("{kind}: {outcome:?}") };
            assert!(message.contains("'absent' undefined") && !message.contains("rpc"), "{message}");
        }
    }
}

#[test]
fn a_dry_run_finds_templates_in_the_given_namespace() {
    let name = fresh("library");
    let library = manifest(Kind::WorkflowTemplate, &name, "main");
    block_on(argo().create(Kind::WorkflowTemplate, NAMESPACE, &library)).unwrap();
    let workflow = json!({ "metadata": { "name": "user" }, "spec": { "workflowTemplateRef": { "name": name } } });
    let lint = |namespace| block_on(argo().dry_run(Kind::Workflow, namespace, &workflow));

    assert!(eventually(|| lint(NAMESPACE).is_ok()));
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
fn an_update_notices_a_race() {
    for kind in [Kind::CronWorkflow, Kind::WorkflowTemplate, Kind::ClusterWorkflowTemplate] {
        let mut object = block_on(argo().create(kind, NAMESPACE, &manifest(kind, &fresh("updated"), "main"))).unwrap();
        object["metadata"]["labels"] = json!({ "edition": "2" });
        let updated = block_on(argo().update(kind, NAMESPACE, &object)).unwrap();
        assert_eq!(updated["metadata"]["labels"]["edition"], "2");
        assert_eq!(block_on(argo().update(kind, NAMESPACE, &object)), Err(Error::Stale));
    }
}

#[test]
fn a_search_finds_each_object_once_across_pages() {
    for kind in Kind::ALL {
        let (prefix, client) = (fresh("paged"), argo());
        let mut names: Vec<_> = (0..60).map(|number| format!("{prefix}-{number}")).collect();
        names.sort();
        for name in &names {
            block_on(client.create(kind, "default", &manifest(kind, name, "main"))).unwrap();
        }
        let found = |search: &str| {
            let (mut found, mut from) = (Vec::new(), None::<String>);
            while from.as_deref() != Some("") {
                let page = block_on(client.list(kind, "default", search, &from.unwrap_or_default())).unwrap();
                found.extend(page.rows.into_iter().map(|row| row.name).filter(|name| name.starts_with(&prefix)));
                from = Some(page.next);
            }
            found.sort();
            found
        };
        assert!(eventually(|| found("") == names), "{kind}");
        assert_eq!(found(&prefix[1..].to_uppercase()), names, "{kind}");
        assert_eq!(found(&format!("{prefix}-59")), [format!("{prefix}-59")], "{kind}");
    }
}

#[test]
fn a_wrong_token_is_unauthenticated() {
    let stranger = Client::new(Http { token: "Bearer wrong".into(), ..Http::sandbox() });
    assert!(block_on(stranger.identity()).is_ok());
    assert_eq!(block_on(stranger.check_access(NAMESPACE)), Err(Error::Unauthenticated));
    assert_eq!(block_on(stranger.get(Kind::CronWorkflow, NAMESPACE, "any")), Err(Error::Unauthenticated));
}

#[test]
fn a_wrong_prefix_is_not_taken_for_success() {
    let mut transport = Http::sandbox();
    transport.base.push_str("wrong/");
    assert_eq!(block_on(Client::new(transport).version()), Err(Error::NotArgo(200)));
}
