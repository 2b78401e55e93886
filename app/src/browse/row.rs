//! One object in the list.

use foresail_client::{Kind, Row};
use foresail_protocol::{ObjectKey, Purpose};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::listing::Listing;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Open,
    Run,
    Watch,
    Assume,
}

#[component]
pub(super) fn RowView(listing: Listing, row: Row) -> impl IntoView {
    let Row { name, created, phase, schedules, is_suspended } = row;
    let button = |action: Action, caption: &str| {
        let (key, is_open) = (listing.key(&name), action == Action::Open);
        let label = if is_open { format!("Open {name}") } else { format!("{caption}: {name}") };
        let press = move |_| spawn_local(act(listing, action, key.clone()));
        view! { <button class=if is_open { "name" } else { "link" } aria-label=label on:click=press>{caption.to_owned()}</button> }
    };
    let actions: &[_] = match listing.kind.get_untracked() {
        Kind::Workflow if matches!(&*phase, "Succeeded" | "Failed" | "Error") => {
            &[(Action::Assume, "Assume its outputs"), (Action::Watch, "Watch")]
        }
        Kind::Workflow => &[(Action::Watch, "Watch")],
        _ => &[(Action::Run, "Run")],
    };
    let state = if phase.is_empty() { schedules.join(", ") } else { phase.clone() };
    view! {
        <li data-phase=phase.clone()>
            {button(Action::Open, &name)}
            <span class="state">
                {(!phase.is_empty()).then(|| view! { <span class="phase"></span> })}
                {state}
                {is_suspended.then(|| view! { <span class="tag">"Suspended"</span> })}
            </span>
            <time class="hint" title="Created">{created.get(..16).unwrap_or_default().replace('T', " ")} " UTC"</time>
            <span class="button-row">{actions.iter().map(|&(action, caption)| button(action, caption)).collect_view()}</span>
        </li>
    }
}

async fn act(listing: Listing, action: Action, key: ObjectKey) {
    let bench = listing.bench;
    let outcome = match action {
        Action::Open | Action::Run => bench.open_stored(&key).await,
        Action::Assume => bench.assume_outputs(&key).await,
        Action::Watch => {
            bench.watch(key);
            Ok(())
        }
    };
    match outcome {
        Ok(()) if action == Action::Run => bench.submit(Purpose::Run),
        Ok(()) => bench.dialog.set(None),
        Err(error) => listing.fail(&error),
    }
}
