use std::fs;

use reqwest::Method;
use tempfile::TempDir;

use super::fake_argo::FakeArgo;
use super::{Foresail, TOKEN, json};

async fn with_kubeconfig(text: &str) -> Foresail {
    let (argo, folder) = (FakeArgo::answering("200 OK", "{}"), TempDir::new().unwrap());
    let path = folder.path().join("kubeconfig");
    fs::write(&path, text).unwrap();
    Foresail::in_front_of(&argo, &["--kubeconfig", path.to_str().unwrap()]).await
}

#[tokio::test]
async fn only_config_maps_and_priority_classes_are_read() {
    let cluster = FakeArgo::answering("200 OK", r#"{"metadata": {"name": "a"}, "data": {"key": "value"}}"#);
    let foresail = with_kubeconfig(&format!(
        "current-context: a\ncontexts: [{{name: a, context: {{cluster: a}}}}]\n\
         clusters: [{{name: a, cluster: {{server: 'http://{}'}}}}]",
        cluster.address
    ))
    .await;
    for (request, status) in [
        (foresail.own(Method::GET, "/cluster/secrets/data/a"), 404),
        (foresail.own(Method::GET, "/cluster/configmaps/data/..%2Fsecrets%2Fa"), 400),
        (foresail.own(Method::GET, "/cluster/configmaps/data%2Fsecrets%2Fa%3F/a"), 400),
        (foresail.own(Method::PUT, "/cluster/configmaps/data/a"), 405),
        (foresail.bare(Method::GET, "/cluster/configmaps/data/a"), 401),
    ] {
        assert_eq!(request.send().await.unwrap().status(), status);
    }
    assert_eq!(cluster.requests().len(), 0);

    assert_eq!(json(foresail.get("/cluster/configmaps/data/a").await).await["data"]["key"], "value");
    assert!(cluster.requests().concat().starts_with("GET /api/v1/namespaces/data/configmaps/a "));
}

/// `Foresail::start` checks that the summary does not quote the token.
#[tokio::test]
async fn a_broken_kubeconfig_is_left_out() {
    let foresail = with_kubeconfig(&format!("users: [{{name: a, user: {{token: {TOKEN}")).await;
    let connection = json(foresail.get("/connection.json").await).await;
    assert!(connection["proxy"]["address"].is_string() && connection["proxy"]["kubernetes"].is_null());
}
