//! The Argo Server's API as plain requests and replies. The caller brings the [`Transport`].

mod client;
mod connection;
mod error;
mod kind;
mod object;
mod route;

pub use client::{Client, Info, Reply, Request, Transport, UserInfo, Version};
pub use connection::{CONNECTION_PATH, Connection, Endpoint, Refusal, SECRET_HEADER, SECRET_MARK};
pub use error::Error;
pub use kind::Kind;
pub use route::{Method, is_route};
