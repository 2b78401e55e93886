//! The server as a browser meets it: over HTTP, with a stand-in for the Argo Server behind it.

mod assets;
mod credential;
mod fake_argo;
mod folder;
mod guard;
mod kubernetes;
mod proxy;

use std::fs;

use clap::{Args, Command, FromArgMatches};
use foresail_client::{SECRET_HEADER, SECRET_MARK};
use reqwest::header::ORIGIN;
use reqwest::{Method, RequestBuilder, Response};
use serde_json::Value;
use tempfile::TempDir;

use crate::bundle::Bundle;
use crate::{Options, Server};

const TOKEN: &str = "token-that-must-not-leak";

const FILES: [(&str, &str); 7] = [
    ("dist/index.html", r#"<script src="a.js"></script><script type="module">start()</script>"#),
    ("dist/app-0123456789abcdef_bg.wasm", "plain"),
    ("dist/app-0123456789abcdef_bg.wasm.br", "brotli"),
    ("dist/app-0123456789abcdef_bg.wasm.gz", "gzip"),
    ("dist/editor.worker-A1B2C3D4.js", ""),
    ("dist/unhashed.js", ""),
    ("outside.txt", "private"),
];

/// Reads flags alone, so that the developer's own `ARGO_SERVER` is never called.
fn options(flags: &[&str]) -> Options {
    let command = Options::augment_args(Command::new("serve")).mut_args(|arg| arg.env(None));
    let matches = command.get_matches_from(["serve", "--port=0"].iter().chain(flags));
    Options::from_arg_matches(&matches).unwrap()
}

struct Foresail {
    origin: String,
    secret: String,
    folder: TempDir,
}

impl Foresail {
    async fn start(flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("dist")).unwrap();
        for (path, text) in FILES {
            fs::write(folder.path().join(path), text).unwrap();
        }
        let bundle = Bundle::Folder(folder.path().join("dist"));
        let server = Server::bind(&options(flags), bundle).await.unwrap();
        assert!(!format!("{}{}", server.summary, server.url).contains(TOKEN));
        let (root, secret) = server.url.split_once(SECRET_MARK).unwrap();
        let (origin, secret) = (root.trim_end_matches('/').to_owned(), secret.to_owned());
        tokio::spawn(server.serve());
        Self { origin, secret, folder }
    }

    async fn in_front_of(argo: &fake_argo::FakeArgo, flags: &[&str]) -> Self {
        Self::start(&[&["-s", &argo.address, "--secure=false", "--token", TOKEN], flags].concat()).await
    }

    /// A request with neither an origin nor the secret.
    fn bare(&self, method: Method, path: &str) -> RequestBuilder {
        crate::upstream::install_cryptography();
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        client.request(method, format!("{}{path}", self.origin))
    }

    /// A request as the page makes it.
    fn own(&self, method: Method, path: &str) -> RequestBuilder {
        self.bare(method, path).header(ORIGIN, &self.origin).header(SECRET_HEADER, &self.secret)
    }

    async fn get(&self, path: &str) -> Response {
        self.own(Method::GET, path).send().await.unwrap()
    }
}

async fn json(response: Response) -> Value {
    serde_json::from_str(&response.text().await.unwrap()).unwrap()
}
