use foresail_client::{Connection, Watch};
use reqwest::Method;
use serde_json::json;

use super::fake_argo::FakeArgo;
use super::{Foresail, TOKEN, json, options};
use crate::upstream::Upstream;

const VERSION: &str = "/api/v1/version";

#[tokio::test]
async fn a_route_is_forwarded_with_the_token_and_no_header_of_the_page() {
    let argo = FakeArgo::answering("409 Conflict\r\nset-cookie: session=1", "taken");
    let foresail = Foresail::in_front_of(&argo, &["--argo-base-href=/argo/"]).await;
    let request = foresail.own(Method::POST, "/api/v1/workflows/data").body("{}");
    let request = request.header("cookie", "page=1").header("authorization", "Bearer page");
    let response = request.send().await.unwrap();

    assert_eq!(response.status(), 409);
    assert!(!response.headers().contains_key("set-cookie"));
    assert_eq!(response.text().await.unwrap(), "taken");
    let sent = argo.requests().concat();
    assert!(sent.starts_with("POST /argo/api/v1/workflows/data HTTP/1.1\r\n"), "{sent}");
    assert!(sent.contains(&format!("authorization: Bearer {TOKEN}\r\n")), "{sent}");
    assert!(sent.ends_with("\r\n\r\n{}"), "{sent}");
    assert!(!sent.contains("page") && !sent.contains(&foresail.secret), "{sent}");
}

#[tokio::test]
async fn other_routes_are_not_forwarded() {
    let argo = FakeArgo::answering("200 OK", "{}");
    let foresail = Foresail::in_front_of(&argo, &[]).await;
    for (method, path) in [
        (Method::DELETE, "/api/v1/workflows/data/etl"),
        (Method::PUT, "/api/v1/workflows/data/etl/terminate"),
        (Method::GET, "/api/v1/workflows/data/..%2f..%2fsensors"),
        (Method::GET, "/api/v1/version?fields=version"),
    ] {
        assert_eq!(foresail.own(method, path).send().await.unwrap().status(), 403, "{path}");
    }
    assert_eq!(argo.requests().len(), 0);
}

#[tokio::test]
async fn a_redirect_is_neither_followed_nor_passed_on() {
    let elsewhere = FakeArgo::answering("200 OK", "{}");
    let argo = FakeArgo::answering(&format!("307 \r\nlocation: http://{}/", elsewhere.address), "");
    let response = Foresail::in_front_of(&argo, &[]).await.get(VERSION).await;
    assert_eq!(response.status(), 502);
    assert!(response.text().await.unwrap().contains("redirect"));
    assert_eq!(elsewhere.requests().len(), 0);
}

#[tokio::test]
async fn an_echoed_token_does_not_reach_the_page() {
    let argo = FakeArgo::answering(&format!("401 \r\nx-echo: {TOKEN}"), &format!("bad: {TOKEN}"));
    let response = Foresail::in_front_of(&argo, &[]).await.get(VERSION).await;
    assert!(!format!("{:?}", response.headers()).contains(TOKEN));
    assert_eq!(response.text().await.unwrap(), "bad: [token]");
}

#[tokio::test]
async fn an_object_that_holds_the_token_is_not_rewritten() {
    let argo = FakeArgo::answering("200 OK", TOKEN);
    assert_eq!(Foresail::in_front_of(&argo, &[]).await.get(VERSION).await.text().await.unwrap(), TOKEN);
}

#[test]
fn errors_and_debug_output_do_not_quote_a_credential() {
    let two_lines = format!("{TOKEN}\nmore");
    let with_password = format!("user:{TOKEN}@localhost:2746");
    for flags in [
        ["-s", "localhost:2746", "--token", &two_lines],
        ["-s", &with_password, "-n", "a"],
        ["-s", "localhost:2746", "-H", TOKEN],
    ] {
        let error = Upstream::configured(&options(&flags)).err().unwrap();
        assert!(!format!("{error:?}").contains(TOKEN));
    }
    assert!(!format!("{:?}", options(&["--token", TOKEN, "-H", TOKEN, "--token-command", TOKEN])).contains(TOKEN));
}

#[test]
fn an_empty_switch_takes_the_safe_side() {
    let options = options(&["--secure=", "--insecure-skip-verify="]);
    assert!(options.secure && !options.insecure_skip_verify);
}

#[tokio::test]
async fn a_self_signed_certificate_is_refused_until_the_user_allows_it() {
    let argo = FakeArgo::self_signed();
    let refused = Foresail::start(&["-s", &argo.address]).await.get(VERSION).await;
    assert!(refused.text().await.unwrap().contains("ARGO_INSECURE_SKIP_VERIFY"));
    assert_eq!(argo.requests().len(), 0);

    let allowed = Foresail::start(&["-s", &argo.address, "-k"]).await.get(VERSION).await;
    assert_eq!(allowed.status(), 200);
}

#[tokio::test]
async fn the_page_is_told_its_connection() {
    let argo = FakeArgo::answering("200 OK", "{}");
    let told = async |foresail: Foresail| json(foresail.get("/connection.json").await).await;
    let server = told(Foresail::in_front_of(&argo, &["-n", "data", "--sandbox", "127.0.0.1:1"]).await).await;
    let Ok(Connection::Proxy(server)) = serde_json::from_value(server) else { panic!("it is not connected") };
    assert_eq!(server.address, format!("http://{}/", argo.address));
    assert_eq!((server.namespace.as_deref(), server.is_sandbox, server.kubernetes), (Some("data"), false, None));
    assert_eq!(
        told(Foresail::in_front_of(&argo, &["--sandbox", &argo.address]).await).await["proxy"]["isSandbox"],
        true
    );
    assert_eq!(told(Foresail::start(&["--offline-reason", "No etcd."]).await).await, json!({ "offline": "No etcd." }));
}

#[tokio::test]
async fn extra_headers_go_with_every_request() {
    let argo = FakeArgo::answering("200 OK", "{}");
    Foresail::in_front_of(&argo, &["-H", "X-A: 1,X-B:2", "--header=X-C: a:b"]).await.get(VERSION).await;
    let sent = argo.requests().concat();
    assert!(["x-a: 1\r", "x-b: 2\r", "x-c: a:b\r"].iter().all(|line| sent.contains(line)), "{sent}");
}

#[tokio::test]
async fn a_watch_is_asked_for_and_passed_on_as_events() {
    let argo = FakeArgo::answering("200 OK", "data: {}\n\n");
    let path = format!("/{}", Watch::request("data", "etl").unwrap().path);
    let response = Foresail::in_front_of(&argo, &[]).await.get(&path).await;
    assert_eq!(response.headers()["content-type"], "text/event-stream");
    assert_eq!(response.text().await.unwrap(), "data: {}\n\n");
    let sent = argo.requests().concat();
    assert!(sent.starts_with(&format!("GET {path} ")) && sent.contains("accept: text/event-stream\r"), "{sent}");
}

#[tokio::test]
async fn offline_the_api_gives_the_reason() {
    let response = Foresail::start(&["--offline-reason", "No etcd."]).await.get(VERSION).await;
    assert_eq!(json(response).await, json!({ "refusal": "Foresail is offline. No etcd." }));
}
