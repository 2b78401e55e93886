//! How the page looks. It belongs to the browser, not to a workspace, and is a public format.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::browser::{self, json};

const KEY: &str = "foresail-appearance";
const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Appearance {
    version: u64,
    /// `light` or `dark`. Empty for the system's.
    pub(crate) theme: String,
    /// Missing until the user has chosen.
    pub(crate) sidebar: Option<bool>,
    pub(crate) hide_hints: bool,
    /// The name of the preview's tab.
    pub(crate) view: String,
    /// The share of each resized pane, in percent.
    pub(crate) panes: BTreeMap<String, f64>,
    /// Those that have been used with a cluster, the latest first.
    pub(crate) namespaces: Vec<String>,
}

impl Appearance {
    /// The stored appearance, which stores its changes where the browser allows that. A newer release's is left alone.
    pub(crate) fn restore() -> RwSignal<Self> {
        let storage = || window().local_storage().ok().flatten();
        let stored = storage().and_then(|storage| storage.get_item(KEY).ok()?).unwrap_or_default();
        let version = serde_json::from_str(&stored).ok().and_then(|stored: Value| stored["version"].as_u64());
        let is_newer = version > Some(VERSION);
        let stored = serde_json::from_str(&stored).ok().filter(|_| !is_newer);
        let appearance = RwSignal::new(Self { version: VERSION, ..stored.unwrap_or_default() });
        let store = move |new: &String, _: Option<&String>, _| storage().filter(|_| !is_newer)?.set_item(KEY, new).ok();
        Effect::watch(move || json(&*appearance.read()), store, false);
        let theme = Memo::new(move |_| appearance.read().theme.clone());
        Effect::new(move || browser::set_theme(&theme.read()));
        appearance
    }
}
