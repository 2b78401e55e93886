//! What the proxy presents to the Argo Server.

use std::convert::Infallible;
use std::fmt;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use axum::http::HeaderValue;
use tokio::process::Command;
use tokio::sync::Mutex;

use crate::Options;

/// The command may wait for a login in a browser.
const COMMAND_TIMEOUT: Duration = Duration::from_mins(2);
/// Or each waiting request would start another login.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(20);
const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };

/// Text from the command line that cannot be printed by accident.
#[derive(Clone)]
pub(crate) struct Sensitive(pub(crate) String);

impl Sensitive {
    /// Never fails, because clap would quote the text in its error.
    #[expect(clippy::unnecessary_wraps, reason = "clap's parsers return a result")]
    pub(crate) fn parse(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Debug for Sensitive {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("[hidden]")
    }
}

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
    Command { line: Sensitive, latest: Mutex<Latest> },
}

#[derive(Default)]
pub(crate) struct Latest {
    token: Option<Token>,
    failure: Option<(Instant, String)>,
}

impl Credential {
    pub(crate) fn configured(options: &Options) -> anyhow::Result<Self> {
        if let Some(line) = options.token_command.clone() {
            return Ok(Self::Command { line, latest: Mutex::default() });
        }
        let text = options.token.as_ref().map(|text| text.0.trim()).filter(|text| !["", "Bearer"].contains(text));
        let token = text.map(|text| Token::new(text).context("ARGO_TOKEN must be a single line that holds one token"));
        Ok(Self::Fixed(token.transpose()?))
    }

    /// The command runs again if its last token is the `refused` one. Requests that were refused together share that run.
    pub(crate) async fn token(&self, refused: Option<&Token>) -> anyhow::Result<Option<Token>> {
        match self {
            Self::Fixed(token) => Ok(token.clone()),
            Self::Command { line, latest } => {
                let mut latest = latest.lock().await;
                if let Some((_, reason)) =
                    latest.failure.as_ref().filter(|(when, _)| when.elapsed() < PAUSE_AFTER_FAILURE)
                {
                    bail!("{reason}");
                }
                if latest.token.is_none() || latest.token.as_ref() == refused {
                    let outcome = run(line).await;
                    latest.failure = outcome.as_ref().err().map(|error| (Instant::now(), format!("{error:#}")));
                    latest.token = Some(outcome?);
                }
                Ok(latest.token.clone())
            }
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
            Self::Command { .. } => {
                "A new token from `--token-command` was refused too. Log in to the cluster again, or paste a token."
            }
        }
    }
}

/// What the command has to say, such as a link to log in with, goes to the terminal.
async fn run(line: &Sensitive) -> anyhow::Result<Token> {
    let mut command = Command::new(SHELL[0]);
    command.args([SHELL[1], &line.0]).stdin(Stdio::null()).stdout(Stdio::piped()).kill_on_drop(true);
    let output = tokio::time::timeout(COMMAND_TIMEOUT, command.spawn()?.wait_with_output());
    let output = output.await.ok().context("it did not end in time")??;
    ensure!(output.status.success(), "it ended with {}", output.status);
    Token::new(&String::from_utf8_lossy(&output.stdout)).context("it must print one token and nothing else")
}
