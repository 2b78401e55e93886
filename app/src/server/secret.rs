//! The secret in the URL that `foresail serve` prints.
//!
//! It moves to local storage, which only this origin can read, so that a reload or a second tab
//! still works. Where storage is blocked it stays in the address bar.

use foresail_client::SECRET_MARK;
use gloo_events::EventListener;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Storage, StorageEvent};

const KEY: &str = "foresail-secret";

/// Takes the secret out of the address bar, now and whenever a restarted server's URL is opened.
pub(crate) fn adopt() -> Trigger {
    let changes = Trigger::new();
    move_to_storage();
    StoredValue::new_local([
        // A URL that differs only in its fragment does not reload the page.
        EventListener::new(&window(), "hashchange", move |_| {
            move_to_storage();
            changes.notify();
        }),
        // Another tab has opened the new URL.
        EventListener::new(&window(), "storage", move |event| {
            if event.dyn_ref().and_then(StorageEvent::key).is_some_and(|key| key == KEY) {
                changes.notify();
            }
        }),
    ]);
    changes
}

pub(super) fn current() -> Option<String> {
    in_address_bar().or_else(|| storage()?.get_item(KEY).ok()?)
}

fn move_to_storage() -> Option<()> {
    storage()?.set_item(KEY, &in_address_bar()?).ok()?;
    let bare_url = location().pathname().ok()? + &location().search().ok()?;
    window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(&bare_url)).ok()
}

fn in_address_bar() -> Option<String> {
    let fragment = location().hash().ok()?;
    let secret = fragment.strip_prefix(SECRET_MARK)?;
    // Anything else could be unfit for a header.
    secret.bytes().all(|byte| byte.is_ascii_alphanumeric()).then(|| secret.to_owned())
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
