//! Lists of objects, a page at a time.

use serde_json::Value;

use crate::name::is_in_names;
use crate::route::{CONTINUE, FIELD_SELECTOR, FIELDS, LIMIT, NAME_FILTER, Route, with_query};
use crate::{Client, Error, Kind, Transport};

/// A page has at least this many rows, unless it is the last.
const ROWS: usize = 50;
/// How many objects each request of a search looks through, where the server cannot search.
const SCANNED: usize = 250;

const WORKFLOW_FIELDS: &str = "metadata,items.metadata.name,items.metadata.creationTimestamp,items.status.phase";
/// Without it, a server that has no archive never says that there is a next page.
const WITH_NEXT_PAGE: &str = "ext.showRemainingItemCount=true";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub rows: Vec<Row>,
    /// Where the next page starts. Empty on the last.
    pub next: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub name: String,
    /// RFC 3339.
    pub created: String,
    /// A Workflow's. Empty until a controller has seen it.
    pub phase: String,
    /// A CronWorkflow's.
    pub schedules: Vec<String>,
    pub is_suspended: bool,
}

impl<T: Transport> Client<T> {
    /// The objects whose names hold `search`, from an earlier page's [`next`](Page::next) on.
    pub async fn list(&self, kind: Kind, namespace: &str, search: &str, from: &str) -> Result<Page, Error> {
        let path = Route::List(kind).path(namespace, "")?;
        let search = search.trim().to_ascii_lowercase();
        // No name holds anything else, and a selector could be misread.
        if !search.chars().all(is_in_names) {
            return Ok(Page::default());
        }
        let mut page = Page { rows: Vec::new(), next: from.to_owned() };
        loop {
            let list = self.send(Route::List(kind), query(&path, kind, &search, &page.next), None).await?;
            let rows = list["items"].as_array().into_iter().flatten().map(row);
            page.rows.extend(rows.filter(|row| row.name.contains(&search)));
            page.next = text(&list["metadata"]["continue"]);
            if page.rows.len() >= ROWS || page.next.is_empty() {
                return Ok(page);
            }
        }
    }

    /// Has Kubernetes judge the credential, which the calls that describe the server do not.
    pub async fn check_access(&self, namespace: &str) -> Result<(), Error> {
        let route = Route::List(Kind::Workflow);
        let path = with_query(&route.path(namespace, "")?, &[(LIMIT, "1"), (FIELDS, "metadata")]);
        self.send(route, path, None).await.map(drop)
    }
}

fn query(path: &str, kind: Kind, search: &str, from: &str) -> String {
    if kind != Kind::Workflow {
        let limit = if search.is_empty() { ROWS } else { SCANNED };
        return with_query(path, &[(LIMIT, &limit.to_string()), (CONTINUE, from)]);
    }
    let (selector, filter) = match search {
        "" => (WITH_NEXT_PAGE.to_owned(), ""),
        _ => (format!("{WITH_NEXT_PAGE},metadata.name={search}"), "Contains"),
    };
    let limit = ROWS.to_string();
    with_query(
        path,
        &[
            (LIMIT, &limit),
            (CONTINUE, from),
            (FIELD_SELECTOR, &selector),
            (NAME_FILTER, filter),
            (FIELDS, WORKFLOW_FIELDS),
        ],
    )
}

fn row(object: &Value) -> Row {
    let spec = &object["spec"];
    let schedules = spec["schedules"].as_array().into_iter().flatten().chain([&spec["schedule"]]);
    Row {
        name: text(&object["metadata"]["name"]),
        created: text(&object["metadata"]["creationTimestamp"]),
        phase: text(&object["status"]["phase"]),
        schedules: schedules.map(text).filter(|schedule| !schedule.is_empty()).collect(),
        is_suspended: spec["suspend"] == true,
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
