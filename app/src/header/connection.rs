//! The connection: in brief on the bar, and in full in its menu.

use foresail_client::{Endpoint, Error, Identity};
use foresail_protocol::ObjectKey;
use leptos::prelude::*;

use super::credentials::Credentials;
use super::menu::Panel;
use crate::bench::{Bench, Shared};
use crate::cluster::{Cluster, Link, Reading, is_of_namespace, label};
use crate::ids;
use crate::widgets::{note, prose, summary};
use crate::words::without_backticks;

#[component]
pub(super) fn ConnectionMenu() -> impl IntoView {
    let Shared { cluster, objects, .. } = *Bench::get();
    let facts = move || {
        let Endpoint { address, kubernetes, .. } = cluster.endpoint()?;
        let Identity { version, user, .. } = cluster.identity.get().unwrap_or_default();
        let user = user.or_else(|| (!version.is_empty()).then(|| "The token names nobody".to_owned()));
        let kubernetes = kubernetes.map(|kubernetes| kubernetes.address);
        let rows = [("Server", Some(address)), ("Version", Some(version)), ("User", user), ("Kubernetes", kubernetes)];
        Some(summary("Server", rows.map(|(caption, text)| (caption.to_owned(), text.unwrap_or_default())).into()))
    };
    let advice = move || match (cluster.link.get(), cluster.fault.get()) {
        (Link::Offline(reason), _) => Some(note("note", &reason)),
        (_, Some(fault)) => Some(note("note failure", &cluster.advice(&fault))),
        (Link::Proxy(Endpoint { kubernetes: None, .. }), _) => Some(note(
            "hint",
            "PriorityClasses, ConfigMaps and the controller's configuration are not known. To have them read, start \
             `foresail serve` with `--kubeconfig` or `--context`.",
        )),
        _ => None,
    };
    let readings = move || {
        let readings = objects.readings();
        (!readings.is_empty()).then(|| view! {
            <h3>"Read for the preview"</h3>
            <ul class="readings" aria-label="Read for the preview">{readings.into_iter().map(reading).collect_view()}</ul>
        })
    };
    let brief = move || brief(cluster);
    view! {
        <button id=ids::CONNECTION class=move || format!("quiet connection {}", brief().0) popovertarget="connection-menu" title=move || brief().1>
            <span role="status" aria-label="Connection">{move || brief().1}</span>
        </button>
        <Panel id="connection-menu" class="settings connection-menu" attr:role="group" attr:aria-label="Cluster">
            {facts}
            {advice}
            {readings}
            <Show when=move || cluster.endpoint().is_some()><Credentials /></Show>
        </Panel>
    }
}

/// A class, and a text.
fn brief(cluster: Cluster) -> (&'static str, String) {
    let endpoint = match cluster.link.get() {
        Link::Connecting => return ("offline", "Connecting…".to_owned()),
        Link::Offline(reason) => return ("offline", format!("Offline. {}", without_backticks(&reason))),
        Link::Proxy(endpoint) | Link::Hosted(endpoint) => endpoint,
    };
    let host = endpoint.address.split_once("//").map_or("", |(_, host)| host).trim_end_matches('/');
    let server = if endpoint.is_sandbox { "The sandbox stores workflows and runs none" } else { host };
    let (class, trouble) = match cluster.fault.get() {
        None => ("online", None),
        Some(fault) if is_of_namespace(&fault) => ("limited", Some("No access to this namespace")),
        Some(Error::Unauthenticated) => ("failed", Some("Not logged in")),
        Some(_) => ("failed", Some("Not connected")),
    };
    let identity = cluster.identity.get().filter(|_| class != "failed");
    if identity.is_none() && trouble.is_none() {
        return ("offline", "Connecting…".to_owned());
    }
    let (user, version) = identity.map(|identity| (identity.user, format!("Argo {}", identity.version))).unzip();
    let parts = [trouble.map(str::to_owned), Some(server.to_owned()), user.flatten(), version];
    (class, parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}

fn reading((key, reading): (ObjectKey, Reading)) -> impl IntoView {
    let (class, state) = match reading {
        Reading::Found(_) => ("", "Read.".to_owned()),
        Reading::Absent => ("", "Not in the cluster.".to_owned()),
        Reading::NotKnown(reason) => ("not-known", format!("Not known. {reason}")),
    };
    view! { <li class=class><code>{label(&key)}</code> " " <span>{prose(&state)}</span></li> }
}
