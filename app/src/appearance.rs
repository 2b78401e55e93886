//! How the page looks. It belongs to the browser, not to a workspace, and is a public format.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::browser::{self, json};

const KEY: &str = "foresail-appearance";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Appearance {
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
    /// The stored appearance, which stores its changes where the browser allows that.
    pub(crate) fn restore() -> RwSignal<Self> {
        let storage = || window().local_storage().ok().flatten();
        let stored = storage().and_then(|storage| serde_json::from_str(&storage.get_item(KEY).ok()??).ok());
        let appearance = RwSignal::<Self>::new(stored.unwrap_or_default());
        let store = move |new: &String, _: Option<&String>, _| storage()?.set_item(KEY, new).ok();
        Effect::watch(move || json(&*appearance.read()), store, false);
        let theme = Memo::new(move |_| appearance.read().theme.clone());
        Effect::new(move || browser::set_theme(&theme.read()));
        appearance
    }
}
