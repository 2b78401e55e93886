//! The one table of routes: the client builds its requests from it, and the proxy forwards no others.

use crate::name::{checked, is_name};
use crate::{Error, Kind};

/// How the client would read the answer to this request, if it can make it at all. `path` has no leading slash.
pub fn framing(method: &str, path: &str, query: Option<&str>) -> Option<Framing> {
    let route = Route::all().find(|route| route.method().as_str() == method && route.matches(path))?;
    let mut keys = form_urlencoded::parse(query.unwrap_or_default().as_bytes()).map(|(key, _)| key);
    let is_known = keys.all(|key| route.query_keys().contains(&&*key));
    is_known.then_some(if route == Route::Watch { Framing::Stream } else { Framing::Whole })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    Whole,
    /// Server-sent events, for as long as the connection lasts.
    Stream,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Get,
    Post,
    Put,
}

impl Method {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
            Self::Put => "PUT",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Version,
    Info,
    UserInfo,
    List(Kind),
    Lint(Kind),
    Create(Kind),
    Get(Kind),
    Update(Kind),
    Suspend,
    Resume,
    Stop,
    Watch,
}

pub(crate) const FIELDS: &str = "fields";
pub(crate) const FIELD_SELECTOR: &str = "listOptions.fieldSelector";
pub(crate) const LIMIT: &str = "listOptions.limit";
pub(crate) const CONTINUE: &str = "listOptions.continue";
pub(crate) const NAME_FILTER: &str = "nameFilter";

const NAMESPACE: &str = "{namespace}";
const NAME: &str = "{name}";

impl Route {
    fn all() -> impl Iterator<Item = Self> {
        let of_kind = |kind| [Self::List, Self::Lint, Self::Create, Self::Get, Self::Update].map(|to| to(kind));
        [Self::Version, Self::Info, Self::UserInfo, Self::Suspend, Self::Resume, Self::Stop, Self::Watch]
            .into_iter()
            .chain(Kind::ALL.into_iter().flat_map(of_kind))
            .filter(|route| *route != Self::Update(Kind::Workflow))
    }

    pub(crate) fn method(self) -> Method {
        match self {
            Self::Version | Self::Info | Self::UserInfo | Self::List(_) | Self::Get(_) | Self::Watch => Method::Get,
            Self::Lint(_) | Self::Create(_) => Method::Post,
            Self::Update(_) | Self::Suspend | Self::Resume | Self::Stop => Method::Put,
        }
    }

    fn pattern(self) -> String {
        let object = |kind: Kind, action| format!("{}/{NAME}{action}", kind.collection(NAMESPACE));
        let resource = match self {
            Self::Version => "version".to_owned(),
            Self::Info => "info".to_owned(),
            Self::UserInfo => "userinfo".to_owned(),
            Self::Lint(kind) => format!("{}/lint", kind.collection(NAMESPACE)),
            Self::List(kind) | Self::Create(kind) => kind.collection(NAMESPACE),
            Self::Get(kind) | Self::Update(kind) => object(kind, ""),
            Self::Suspend => object(Kind::CronWorkflow, "/suspend"),
            Self::Resume => object(Kind::CronWorkflow, "/resume"),
            Self::Stop => object(Kind::Workflow, "/stop"),
            Self::Watch => format!("workflow-events/{NAMESPACE}"),
        };
        format!("api/v1/{resource}")
    }

    fn query_keys(self) -> &'static [&'static str] {
        match self {
            Self::List(_) => &[FIELDS, FIELD_SELECTOR, LIMIT, CONTINUE, NAME_FILTER],
            Self::Watch => &[FIELD_SELECTOR],
            _ => &[],
        }
    }

    /// Fills in whichever of `namespace` and `name` the route has a place for.
    pub(crate) fn path(self, namespace: &str, name: &str) -> Result<String, Error> {
        let mut path = self.pattern();
        for (place, value) in [(NAMESPACE, namespace), (NAME, name)] {
            if path.contains(place) {
                path = path.replace(place, checked(value)?);
            }
        }
        Ok(path)
    }

    fn matches(self, path: &str) -> bool {
        let mut segments = path.split('/');
        let fits = |expected| match (expected, segments.next()) {
            (NAMESPACE | NAME, Some(segment)) => is_name(segment),
            (literal, segment) => segment == Some(literal),
        };
        self.pattern().split('/').all(fits) && segments.next().is_none()
    }
}

/// Leaves out the pairs whose value is empty.
pub(crate) fn with_query(path: &str, pairs: &[(&str, &str)]) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    format!("{path}?{}", query.extend_pairs(pairs.iter().filter(|(_, value)| !value.is_empty())).finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_that_the_client_builds_is_a_route() {
        for route in Route::all() {
            let path = route.path("data", "etl.v2").unwrap();
            assert!(framing(route.method().as_str(), &path, None).is_some(), "{path}");
        }
    }

    #[test]
    fn the_rest_of_the_api_is_no_route() {
        for (method, path) in [
            ("DELETE", "api/v1/workflows/data/etl"),
            ("PUT", "api/v1/workflows/data/etl"),
            ("PUT", "api/v1/workflows/data/etl/retry"),
            ("POST", "api/v1/workflows/data/submit"),
            ("GET", "api/v1/workflows/data/etl/log"),
            ("GET", "api/v1/workflows/data/"),
            ("GET", "api/v1/workflows/../sensors"),
            ("GET", "api/v1/workflows/data/etl%2flog"),
            ("GET", "api/v1/workflows/{namespace}/{name}"),
            ("GET", "api/v1/version?fields=x"),
        ] {
            assert_eq!(framing(method, path, None), None, "{method} {path}");
        }
    }

    #[test]
    fn a_route_takes_only_its_own_query() {
        assert_eq!(framing("GET", "api/v1/workflows/data", Some("listOptions.limit=1")), Some(Framing::Whole));
        assert_eq!(framing("GET", "api/v1/workflows/data", Some("listOptions.limit=1&namespace=b")), None);
        assert_eq!(framing("GET", "api/v1/version", Some("fields=x")), None);
    }

    #[test]
    fn a_name_cannot_reshape_the_path() {
        let path = Route::Get(Kind::Workflow).path("data", "etl/log");
        assert_eq!(path, Err(Error::BadName("etl/log".into())));
    }
}
