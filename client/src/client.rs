use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::route::Route;
use crate::{Error, Kind, Method, object};

/// Calls one Argo Server.
///
/// Where a call takes both a namespace and an object, the object's own namespace wins.
#[derive(Clone, Copy, Debug)]
pub struct Client<T>(T);

/// Carries a request to the server, adding its address and any credential.
pub trait Transport {
    /// Any status is a [`Reply`]. The error says why none came.
    fn send(&self, request: Request) -> impl Future<Output = Result<Reply, String>>;
}

#[derive(Debug)]
pub struct Request {
    pub method: Method,
    /// Relative to the server's base, such as `api/v1/version`.
    pub path: String,
    /// JSON text.
    pub body: Option<String>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub body: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Version {
    /// Such as `v4.0.4`.
    pub version: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Info {
    /// The only namespace that the server accepts, if it is confined to one.
    pub managed_namespace: Option<String>,
}

/// Who the credential claims to be. The server does not check the claim for this call.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct UserInfo {
    pub subject: Option<String>,
    pub name: Option<String>,
    pub email: Option<String>,
    pub service_account_name: Option<String>,
}

impl<T: Transport> Client<T> {
    pub const fn new(transport: T) -> Self {
        Self(transport)
    }

    pub async fn version(&self) -> Result<Version, Error> {
        self.call(Route::Version, "", "", None).await
    }

    pub async fn info(&self) -> Result<Info, Error> {
        self.call(Route::Info, "", "", None).await
    }

    pub async fn user_info(&self) -> Result<UserInfo, Error> {
        self.call(Route::UserInfo, "", "", None).await
    }

    /// Runs Argo's validator, and stores nothing.
    pub async fn lint(&self, kind: Kind, namespace: &str, object: &Value) -> Result<(), Error> {
        self.send_object(Route::Lint, kind, namespace, object.clone()).await.map(drop)
    }

    pub async fn create(&self, kind: Kind, namespace: &str, object: &Value) -> Result<Value, Error> {
        self.send_object(Route::Create, kind, namespace, object.clone()).await
    }

    pub async fn get(&self, kind: Kind, namespace: &str, name: &str) -> Result<Value, Error> {
        Ok(object::with_type(self.call(Route::Get(kind), namespace, name, None).await?, kind))
    }

    /// Replaces `live`, as [`get`](Self::get) gave it, with `object`.
    ///
    /// Its status, owners and finalizers stay, as do the labels and annotations that `object` does
    /// not set. If it has changed since it was read, the error is [`Error::Stale`].
    pub async fn update(&self, kind: Kind, live: &Value, object: &Value) -> Result<Value, Error> {
        if kind == Kind::Workflow {
            return Err(Error::WorkflowUpdate);
        }
        let mut object = object.clone();
        object::carry_over(&mut object, live);
        let namespace = object::metadata(live, "namespace").unwrap_or_default();
        self.send_object(Route::Update, kind, namespace, object).await
    }

    async fn send_object(
        &self,
        route: fn(Kind) -> Route,
        kind: Kind,
        namespace: &str,
        mut object: Value,
    ) -> Result<Value, Error> {
        let namespace = object::metadata(&object, "namespace").unwrap_or(namespace).to_owned();
        object::place(&mut object, kind, &namespace);
        let name = object::metadata(&object, "name").unwrap_or_default();
        let body = json!({ kind.wrapper(): object }).to_string();
        Ok(object::with_type(self.call(route(kind), &namespace, name, Some(body)).await?, kind))
    }

    async fn call<R: DeserializeOwned>(
        &self,
        route: Route,
        namespace: &str,
        name: &str,
        body: Option<String>,
    ) -> Result<R, Error> {
        let request = Request { method: route.method(), path: route.path(namespace, name)?, body };
        let reply = self.0.send(request).await.map_err(Error::Unreachable)?;
        if reply.status != 200 {
            return Err(Error::of(route, &reply));
        }
        // Under a wrong prefix Argo answers 200 with its UI's HTML.
        serde_json::from_str(&reply.body).map_err(|_| Error::NotArgo(reply.status))
    }
}
