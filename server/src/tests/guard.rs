use foresail_client::SECRET_HEADER;
use reqwest::Method;
use reqwest::header::{HOST, ORIGIN};

use super::Foresail;
use super::fake_argo::FakeArgo;

const CREATE: &str = "/api/v1/workflows/data";

#[tokio::test]
async fn each_run_has_a_secret_of_its_own_on_loopback() {
    let (first, second) = (Foresail::start(&[]).await, Foresail::start(&[]).await);
    // The URL is made from the address that the socket is bound to.
    assert!(first.origin.starts_with("http://127.0.0.1:"));
    assert_eq!(first.secret.len(), 32);
    assert_ne!(first.secret, second.secret);
}

#[tokio::test]
async fn only_loopbacks_names_are_hosts() {
    let foresail = Foresail::start(&[]).await;
    let (_, port) = foresail.origin.rsplit_once(':').unwrap();
    for (name, status) in [("localhost", 200), ("rebound.example", 403), ("localhost.example", 403)] {
        for path in ["/", "/connection.json"] {
            let request = foresail.bare(Method::GET, path).header(SECRET_HEADER, &foresail.secret);
            let response = request.header(HOST, format!("{name}:{port}")).send().await.unwrap();
            assert_eq!(response.status(), status, "{name}{path}");
        }
    }
}

#[tokio::test]
async fn another_origin_is_refused_even_with_the_secret() {
    let argo = FakeArgo::answering("200 OK", "{}");
    let foresail = Foresail::in_front_of(&argo, &[]).await;
    let with_secret = |method, path| foresail.bare(method, path).header(SECRET_HEADER, &foresail.secret);
    for request in [
        with_secret(Method::POST, CREATE),
        with_secret(Method::POST, CREATE).header(ORIGIN, "https://other.example"),
        with_secret(Method::POST, CREATE).header(ORIGIN, "http://127.0.0.1:1"),
        with_secret(Method::POST, CREATE).header(ORIGIN, "null"),
        with_secret(Method::GET, "/api/v1/version").header(ORIGIN, "https://other.example"),
        with_secret(Method::OPTIONS, CREATE).header(ORIGIN, "https://other.example"),
    ] {
        assert_eq!(request.send().await.unwrap().status(), 403);
    }
    assert_eq!(argo.requests().len(), 0);
}

#[tokio::test]
async fn the_api_and_the_connection_need_the_secret() {
    let argo = FakeArgo::answering("200 OK", "{}");
    let foresail = Foresail::in_front_of(&argo, &[]).await;
    for (method, path) in [(Method::POST, CREATE), (Method::GET, "/connection.json")] {
        let request = || foresail.bare(method.clone(), path).header(ORIGIN, &foresail.origin);
        assert_eq!(request().send().await.unwrap().status(), 401);
        for wrong in ["", &foresail.secret[..31], &"0".repeat(32)] {
            assert_eq!(request().header(SECRET_HEADER, wrong).send().await.unwrap().status(), 401);
        }
    }
    assert_eq!(argo.requests().len(), 0);
}
