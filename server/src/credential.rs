//! What the proxy presents to the Argo Server.

use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use axum::http::HeaderValue;
use tokio::process::Command;
use tokio::sync::Mutex;

use crate::options::{Options, Sensitive};

/// The command may wait for a login in a browser.
const COMMAND_TIMEOUT: Duration = Duration::from_mins(2);
/// Or each waiting request would start another login.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(20);
const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Token(HeaderValue);

impl Token {
    pub(crate) fn new(text: &str) -> Option<Self> {
        let mut header = HeaderValue::try_from(foresail_client::authorization(text)?).ok()?;
        header.set_sensitive(true);
        Some(Self(header))
    }

    pub(crate) fn header(&self) -> HeaderValue {
        self.0.clone()
    }

    pub(crate) fn remove_from(&self, text: &str) -> String {
        let word = self.0.to_str().ok().and_then(|header| header.rsplit(' ').next());
        word.map_or_else(|| text.to_owned(), |word| text.replace(word, "[token]"))
    }
}

pub(crate) enum Credential {
    Fixed(Option<Token>),
    Command(TokenCommand),
}

impl Credential {
    pub(crate) fn configured(options: &Options) -> anyhow::Result<Self> {
        if let Some(line) = options.token_command.clone() {
            return Ok(Self::Command(TokenCommand { line, latest: Mutex::default() }));
        }
        let text = options.token.as_ref().map(|text| text.0.trim()).filter(|text| !["", "Bearer"].contains(text));
        let token = text.map(|text| Token::new(text).context("ARGO_TOKEN must be a single line that holds one token"));
        Ok(Self::Fixed(token.transpose()?))
    }

    /// Another one than `refused`, if one can be had.
    pub(crate) async fn token(&self, refused: Option<&Token>) -> anyhow::Result<Option<Token>> {
        match self {
            Self::Fixed(token) => Ok(token.clone()),
            Self::Command(command) => command.token(refused).await.map(Some),
        }
    }

    pub(crate) fn advice(&self) -> &'static str {
        match self {
            Self::Fixed(None) => {
                "No token is set. Paste one, or start `foresail serve` with `ARGO_TOKEN` or `--token-command`."
            }
            Self::Fixed(Some(_)) => {
                "`ARGO_TOKEN` has expired, or is for another cluster. Paste a new token, or start `foresail serve` \
                 with `--token-command`, which renews it."
            }
            Self::Command(_) => {
                "A new token from `--token-command` was refused too. Log in to the cluster again, or paste a token."
            }
        }
    }
}

/// `--token-command`.
pub(crate) struct TokenCommand {
    line: Sensitive,
    latest: Mutex<Latest>,
}

#[derive(Default)]
struct Latest {
    /// It outlasts a failure to renew it, since the server may accept it again.
    token: Option<Token>,
    failure: Option<(Instant, String)>,
}

impl TokenCommand {
    /// Runs again if its last token is the `refused` one. Requests that were refused together share that run.
    async fn token(&self, refused: Option<&Token>) -> anyhow::Result<Token> {
        let mut latest = self.latest.lock().await;
        if let Some((_, reason)) = latest.failure.as_ref().filter(|(at, _)| at.elapsed() < PAUSE_AFTER_FAILURE) {
            bail!("{reason}");
        }
        if let Some(token) = latest.token.as_ref().filter(|&token| Some(token) != refused) {
            return Ok(token.clone());
        }
        let outcome = self.run().await;
        latest.failure = outcome.as_ref().err().map(|error| (Instant::now(), format!("{error:#}")));
        Ok(latest.token.insert(outcome?).clone())
    }

    /// What the command has to say, such as a link to log in with, goes to the terminal.
    async fn run(&self) -> anyhow::Result<Token> {
        let [shell, flag] = SHELL;
        let mut command = Command::new(shell);
        command.args([flag, &self.line.0]).stdin(Stdio::null()).stdout(Stdio::piped()).kill_on_drop(true);
        let output = tokio::time::timeout(COMMAND_TIMEOUT, command.spawn()?.wait_with_output());
        let output = output.await.ok().context("it did not end in time")??;
        ensure!(output.status.success(), "it ended with {}", output.status);
        Token::new(&String::from_utf8_lossy(&output.stdout)).context("it must print one token and nothing else")
    }
}
