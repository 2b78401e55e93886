//! The Argo Server's API as plain requests and replies. The caller brings the [`Transport`].

mod client;
mod connection;
mod error;
mod kind;
mod links;
mod list;
mod name;
mod object;
mod route;
mod token;
mod watch;

pub use client::{Client, Identity, Reply, Request, Transport};
pub use connection::{
    CLUSTER_PATH, CONNECTION_PATH, Connection, Endpoint, Kubernetes, Refusal, SECRET_HEADER, SECRET_MARK, TOKEN_HEADER,
};
pub use error::Error;
pub use kind::Kind;
pub use list::{Page, Row};
pub use name::is_name;
pub use route::{Framing, Method, framing};
pub use token::authorization;
pub use watch::{EVENT_STREAM, Event, Watch};
