use foresail_client::TOKEN_HEADER;
use reqwest::Method;
use tempfile::TempDir;

use super::Foresail;
use super::fake_argo::FakeArgo;

const VERSION: &str = "/api/v1/version";

fn tokens(argo: &FakeArgo) -> Vec<String> {
    let requests = argo.requests().concat();
    requests.lines().filter_map(|line| line.strip_prefix("authorization: Bearer ")).map(str::to_owned).collect()
}

/// Its tokens are `t`, `tt`, `ttt` and so on.
async fn with_counting_command(argo: &FakeArgo, folder: &TempDir) -> Foresail {
    let command = format!("cd '{}' && printf t >> count && cat count", folder.path().display());
    Foresail::in_front_of(argo, &["--token-command", &command]).await
}

#[tokio::test]
async fn the_commands_token_is_kept_while_it_is_accepted() {
    let (argo, folder) = (FakeArgo::answering("200 OK", "{}"), TempDir::new().unwrap());
    let foresail = with_counting_command(&argo, &folder).await;
    tokio::join!(foresail.get(VERSION), foresail.get(VERSION));
    assert_eq!(tokens(&argo), ["t", "t"]);
}

#[tokio::test]
async fn a_refused_token_is_renewed_once_for_each_request() {
    let (argo, folder) = (FakeArgo::answering("401 Unauthorized", "{}"), TempDir::new().unwrap());
    assert_eq!(with_counting_command(&argo, &folder).await.get(VERSION).await.status(), 401);
    assert_eq!(tokens(&argo), ["t", "tt"]);
}

#[tokio::test]
async fn a_command_that_gives_no_token_is_named_and_not_quoted() {
    let argo = FakeArgo::answering("200 OK", "{}");
    for (command, cause) in [("echo private; exit 3", "exit status: 3"), ("echo private words", "one token")] {
        let refusal = Foresail::in_front_of(&argo, &["--token-command", command]).await.get(VERSION).await;
        let refusal = refusal.text().await.unwrap();
        assert!(
            refusal.contains("--token-command") && refusal.contains(cause) && !refusal.contains("private"),
            "{refusal}"
        );
    }
    assert_eq!(argo.requests().len(), 0);
}

#[tokio::test]
async fn requests_that_wait_for_a_failing_command_do_not_run_it_again() {
    let (argo, folder) = (FakeArgo::answering("200 OK", "{}"), TempDir::new().unwrap());
    let command = format!("cd '{}' && printf t >> count && false", folder.path().display());
    let foresail = Foresail::in_front_of(&argo, &["--token-command", &command]).await;
    tokio::join!(foresail.get(VERSION), foresail.get(VERSION));
    assert_eq!(std::fs::read_to_string(folder.path().join("count")).unwrap(), "t");
}

#[tokio::test]
async fn a_pasted_token_replaces_the_configured_one_even_if_it_is_refused() {
    let argo = FakeArgo::answering("401 Unauthorized", "{}");
    let foresail = Foresail::in_front_of(&argo, &[]).await;
    foresail.own(Method::GET, VERSION).header(TOKEN_HEADER, "pasted").send().await.unwrap();
    assert_eq!(tokens(&argo), ["pasted"]);
}
