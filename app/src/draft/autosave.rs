//! Keeps the stored draft in step with the page, and the page with its other tabs.

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::MessageEvent;

use super::store::Store;
use super::{Draft, Saving, StorageError};
use crate::notice::Notices;

/// Counted from the first unsaved change, so that steady typing cannot put saving off.
const DELAY_MS: u32 = 400;

/// Saves `draft` soon after each change, and at once when the page is hidden. Where that fails, leaving asks first.
pub(crate) fn autosave(
    store: Result<Store, StorageError>,
    draft: RwSignal<Draft>,
    notices: Notices,
    is_on_disk: impl Fn(&str) -> bool + 'static,
) -> ReadSignal<Saving> {
    let saving = match store {
        Ok(store) => keep_saved(store, draft, notices, is_on_disk),
        Err(error) => signal(Saving::Failed(error)).0,
    };
    let first_files = draft.read_untracked().files.clone();
    let ask_first = move |event: &web_sys::Event| {
        if matches!(saving.get_untracked(), Saving::Failed(_)) && draft.read_untracked().files != first_files {
            event.prevent_default();
        }
    };
    let options = EventListenerOptions::enable_prevent_default();
    StoredValue::new_local(EventListener::new_with_options(&window(), "beforeunload", options, ask_first));
    saving
}

fn keep_saved(
    store: Store,
    draft: RwSignal<Draft>,
    notices: Notices,
    is_on_disk: impl Fn(&str) -> bool + 'static,
) -> ReadSignal<Saving> {
    let (saving, set_saving) = signal(Saving::Done);
    let channel = store.peers.channel.clone();
    let store = StoredValue::new_local(store);
    // Set while there are changes that the store has not been given.
    let timer = StoredValue::new_local(None::<Timeout>);

    let flush = move || {
        if timer.try_update_value(Option::take).flatten().is_none() {
            return;
        }
        let write = store.write_value().save(&draft.read_untracked());
        spawn_local(async move {
            match async { write?.await }.await {
                Err(error) => set_saving.set(Saving::Failed(error)),
                Ok(()) if timer.try_with_value(Option::is_none) == Some(true) => {
                    set_saving.set(Saving::Done);
                }
                Ok(()) => set_saving.set(Saving::Pending),
            }
        });
    };
    // For a large file each step takes long enough to hold up typing, so a key may come between them.
    let tell_then_flush = move || {
        store.write_value().peers.tell(&draft.read_untracked());
        timer.set_value(Some(Timeout::new(0, flush)));
    };
    let on_change = move |(): &(), _: Option<&()>, _| {
        timer.write_value().get_or_insert_with(|| Timeout::new(DELAY_MS, tell_then_flush));
        // A failure stays in view until a save succeeds.
        if saving.get_untracked() == Saving::Done {
            set_saving.set(Saving::Pending);
        }
    };
    Effect::watch(move || draft.track(), on_change, false);

    let hear = move |event: &web_sys::Event| {
        let news = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
        let clashes = store.write_value().peers.hear(&news, &mut draft.write(), &is_on_disk);
        for (name, copy) in clashes {
            notices.fail(format!("Another tab changed {name} at the same time. Both texts are kept, one as {copy}."));
        }
    };

    // The reactive owner holds the listeners, and removes them when it ends.
    StoredValue::new_local([
        EventListener::new(&channel, "message", hear),
        // On a reload, Chromium often drops a write that starts as late as `pagehide`.
        EventListener::new(&window(), "beforeunload", move |_| flush()),
        EventListener::new(&window(), "pagehide", move |_| flush()),
        EventListener::new(&document(), "visibilitychange", move |_| flush()),
    ]);
    saving
}
