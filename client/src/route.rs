//! The one table of routes: the client builds its requests from it, and the proxy forwards no others.

use crate::{Error, Kind};

/// Whether the client can make this request. `path` has no leading slash.
pub fn is_route(method: &str, path: &str) -> bool {
    Route::all().any(|route| route.method().as_str() == method && route.matches(path))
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
    Lint(Kind),
    Create(Kind),
    Get(Kind),
    Update(Kind),
}

const NAMESPACE: &str = "{namespace}";
const NAME: &str = "{name}";

impl Route {
    fn all() -> impl Iterator<Item = Self> {
        let of_kind = |kind| [Self::Lint, Self::Create, Self::Get, Self::Update].map(|to| to(kind));
        [Self::Version, Self::Info, Self::UserInfo]
            .into_iter()
            .chain(Kind::ALL.into_iter().flat_map(of_kind))
            .filter(|route| *route != Self::Update(Kind::Workflow))
    }

    pub(crate) fn method(self) -> Method {
        match self {
            Self::Version | Self::Info | Self::UserInfo | Self::Get(_) => Method::Get,
            Self::Lint(_) | Self::Create(_) => Method::Post,
            Self::Update(_) => Method::Put,
        }
    }

    fn pattern(self) -> String {
        let resource = match self {
            Self::Version => "version".to_owned(),
            Self::Info => "info".to_owned(),
            Self::UserInfo => "userinfo".to_owned(),
            Self::Lint(kind) => format!("{}/lint", kind.collection(NAMESPACE)),
            Self::Create(kind) => kind.collection(NAMESPACE),
            Self::Get(kind) | Self::Update(kind) => {
                format!("{}/{NAME}", kind.collection(NAMESPACE))
            }
        };
        format!("api/v1/{resource}")
    }

    /// Fills in whichever of `namespace` and `name` the route has a place for.
    pub(crate) fn path(self, namespace: &str, name: &str) -> Result<String, Error> {
        let mut path = self.pattern();
        for (place, value) in [(NAMESPACE, namespace), (NAME, name)] {
            if path.contains(place) && !is_name(value) {
                return Err(Error::BadName(value.to_owned()));
            }
            path = path.replace(place, value);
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

/// Kubernetes' alphabet for names. Nothing spelt in it can step out of its path segment.
fn is_name(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    text.starts_with(is_plain) && text.chars().all(|c| is_plain(c) || matches!(c, '-' | '.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_that_the_client_builds_is_a_route() {
        for route in Route::all() {
            let path = route.path("data", "etl.v2").unwrap();
            assert!(is_route(route.method().as_str(), &path), "{path}");
        }
    }

    #[test]
    fn the_rest_of_the_api_is_no_route() {
        for (method, path) in [
            ("DELETE", "api/v1/workflows/data/etl"),
            ("PUT", "api/v1/workflows/data/etl"),
            ("PUT", "api/v1/cron-workflows/data/etl/suspend"),
            ("POST", "api/v1/workflows/data/submit"),
            ("GET", "api/v1/workflows/data/etl/log"),
            ("GET", "api/v1/workflows/data/"),
            ("GET", "api/v1/workflows/../sensors"),
            ("GET", "api/v1/workflows/data/etl%2flog"),
            ("GET", "api/v1/workflows/{namespace}/{name}"),
            ("GET", "api/v1/version?fields=x"),
        ] {
            assert!(!is_route(method, path), "{method} {path}");
        }
    }

    #[test]
    fn a_name_cannot_reshape_the_path() {
        let path = Route::Get(Kind::Workflow).path("data", "etl/log");
        assert_eq!(path, Err(Error::BadName("etl/log".into())));
    }
}
