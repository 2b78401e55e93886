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

/// What a server says of itself and of the caller. It says so to a caller whose token Kubernetes would refuse, too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// Such as `v4.0.4`.
    pub version: String,
    /// The only namespace that the server accepts, if it is confined to one.
    pub managed_namespace: Option<String>,
    /// `None` for a token that names nobody.
    pub user: Option<String>,
}

impl<T: Transport> Client<T> {
    pub const fn new(transport: T) -> Self {
        Self(transport)
    }

    pub async fn version(&self) -> Result<String, Error> {
        let version = self.describe(Route::Version).await?;
        // `v4.0.4+a1b2c3` is `v4.0.4`.
        let version = version["version"].as_str().and_then(|version| version.split('+').next());
        version.map(str::to_owned).ok_or(Error::NotArgo(200))
    }

    pub async fn identity(&self) -> Result<Identity, Error> {
        let version = self.version().await?;
        let info = self.describe(Route::Info).await?;
        let user = self.describe(Route::UserInfo).await?;
        let text = |value: &Value| value.as_str().filter(|text| !text.is_empty()).map(str::to_owned);
        Ok(Identity {
            version,
            managed_namespace: text(&info["managedNamespace"]),
            user: ["email", "name", "serviceAccountName", "subject"].iter().find_map(|claim| text(&user[claim])),
        })
    }

    /// Stores nothing. A Workflow also meets Kubernetes' checks. The other kinds meet only Argo's validator, because
    /// the server really creates them when it is asked for a dry run.
    pub async fn dry_run(&self, kind: Kind, namespace: &str, object: &Value) -> Result<(), Error> {
        let (route, body) = match kind {
            Kind::Workflow => (Route::Create(kind), json!({ "serverDryRun": true })),
            _ => (Route::Lint(kind), json!({})),
        };
        self.send_object(route, kind, namespace, object, body).await.map(drop)
    }

    pub async fn create(&self, kind: Kind, namespace: &str, object: &Value) -> Result<Value, Error> {
        self.send_object(Route::Create(kind), kind, namespace, object, json!({})).await
    }

    pub async fn get(&self, kind: Kind, namespace: &str, name: &str) -> Result<Value, Error> {
        Ok(object::with_type(self.call(Route::Get(kind), namespace, name, None).await?, kind))
    }

    /// Replaces the whole object, status and all. Unless its `resourceVersion` is the stored one, the error is
    /// [`Error::Stale`].
    pub async fn update(&self, kind: Kind, namespace: &str, object: &Value) -> Result<Value, Error> {
        if kind == Kind::Workflow {
            return Err(Error::WorkflowUpdate);
        }
        self.send_object(Route::Update(kind), kind, namespace, object, json!({})).await
    }

    /// Suspends or resumes a CronWorkflow, and changes nothing else in it.
    pub async fn set_suspended(&self, namespace: &str, name: &str, is_suspended: bool) -> Result<(), Error> {
        let route = if is_suspended { Route::Suspend } else { Route::Resume };
        self.call(route, namespace, name, Some("{}".to_owned())).await.map(drop)
    }

    /// Stops a Workflow. Its exit handlers still run.
    pub async fn stop(&self, namespace: &str, name: &str) -> Result<(), Error> {
        self.call(Route::Stop, namespace, name, Some("{}".to_owned())).await.map(drop)
    }

    /// `body` holds all but the object.
    async fn send_object(
        &self,
        route: Route,
        kind: Kind,
        namespace: &str,
        object: &Value,
        mut body: Value,
    ) -> Result<Value, Error> {
        let namespace = object::metadata(object, "namespace").unwrap_or(namespace);
        body[kind.wrapper()] = object.clone();
        object::place(&mut body[kind.wrapper()], kind, namespace);
        let name = object::metadata(object, "name").unwrap_or_default();
        Ok(object::with_type(self.call(route, namespace, name, Some(body.to_string())).await?, kind))
    }

    /// For the routes that name no namespace and no object.
    async fn describe(&self, route: Route) -> Result<Value, Error> {
        self.call(route, "", "", None).await
    }

    async fn call(&self, route: Route, namespace: &str, name: &str, body: Option<String>) -> Result<Value, Error> {
        self.send(route, route.path(namespace, name)?, body).await
    }

    pub(crate) async fn send(&self, route: Route, path: String, body: Option<String>) -> Result<Value, Error> {
        let reply = self.0.send(Request { method: route.method(), path, body }).await.map_err(Error::Unreachable)?;
        if reply.status != 200 {
            return Err(Error::of(route, &reply));
        }
        // Under a wrong prefix Argo answers 200 with its UI's HTML.
        serde_json::from_str(&reply.body).ok().filter(Value::is_object).ok_or(Error::NotArgo(reply.status))
    }
}
