//! Requests to whatever serves this page.

pub(crate) mod secret;
mod stream;

use foresail_client::{Method, Refusal, Reply, Request, SECRET_HEADER};
use gloo_net::http::RequestBuilder;
use serde::de::DeserializeOwned;

pub(crate) use self::stream::Stream;

const NO_ANSWER: &str = "The server of this page is not answering.";

/// Reads the JSON at a route of `foresail serve`, or in a file of the bundle.
pub(crate) async fn get<T: DeserializeOwned>(path: String) -> Result<T, String> {
    decoded(&send(Request { method: Method::Get, path, body: None }, None).await?)
}

/// The text at a path.
pub(crate) async fn get_text(path: String) -> Result<String, String> {
    let reply = send(Request { method: Method::Get, path, body: None }, None).await?;
    if reply.status == 200 { Ok(reply.body) } else { Err(refusal(&reply)) }
}

/// Sends JSON to a route of `foresail serve`, and reads its answer.
pub(crate) async fn put<T: DeserializeOwned>(path: String, json: String) -> Result<T, String> {
    decoded(&send(Request { method: Method::Put, path, body: Some(json) }, None).await?)
}

/// A relative path starts at the page.
pub(crate) async fn send(request: Request, header: Option<(&str, String)>) -> Result<Reply, String> {
    let exchange = async {
        let builder = builder(&request, header);
        let response = match request.body {
            Some(body) => builder.header("content-type", "application/json").body(body)?.send().await?,
            None => builder.send().await?,
        };
        Ok(Reply { status: response.status(), body: response.text().await? })
    };
    exchange.await.map_err(|_: gloo_net::Error| NO_ANSWER.to_owned())
}

fn builder(Request { method, path, .. }: &Request, header: Option<(&str, String)>) -> RequestBuilder {
    let builder = RequestBuilder::new(path).cache(web_sys::RequestCache::NoCache).method(match method {
        Method::Get => gloo_net::http::Method::GET,
        Method::Post => gloo_net::http::Method::POST,
        Method::Put => gloo_net::http::Method::PUT,
    });
    let headers = header.into_iter().chain(secret::current().map(|secret| (SECRET_HEADER, secret)));
    headers.fold(builder, |builder, (name, value)| builder.header(name, &value))
}

fn decoded<T: DeserializeOwned>(reply: &Reply) -> Result<T, String> {
    serde_json::from_str(&reply.body).ok().filter(|_| reply.status == 200).ok_or_else(|| refusal(reply))
}

fn refusal(Reply { status, body }: &Reply) -> String {
    match serde_json::from_str(body) {
        Ok(Refusal { refusal }) => refusal,
        Err(_) => format!("This page's server gave no answer that it understands (HTTP {status})."),
    }
}
