//! The bar at the top.

mod gallery;
mod settings;

use foresail_client::Connection;
use foresail_protocol::Purpose;
use leptos::prelude::*;

use self::gallery::Gallery;
use self::settings::SettingsMenu;
use crate::bench::{Bench, Clock};
use crate::submit::SubmitButton;

#[component]
pub(crate) fn Header() -> impl IntoView {
    let bench = Bench::get();
    let set_clock = move || {
        let label = format!("Clock set to {} UTC", Clock::format(bench.settings.read().clock?).replace('T', " "));
        let reset = move |_| bench.set(|settings| settings.clock = None);
        Some(view! { <button class="chip" title="Go back to the real time" on:click=reset>{label} " ×"</button> })
    };
    view! {
        <header class="bar">
            <h1><img src="favicon.svg" alt="" /> "Foresail"</h1>
            <Gallery />
            <ConnectionStatus />
            {set_clock}
            <SettingsMenu />
            <SubmitButton purpose=Purpose::Create />
        </header>
    }
}

#[component]
fn ConnectionStatus() -> impl IntoView {
    let cluster = Bench::get().cluster;
    let status = Memo::new(move |_| match (cluster.connection.get(), cluster.version()) {
        (Some(Connection::Offline { reason }), _) => ("offline", format!("Offline. {reason}")),
        (_, Some(Err(error))) => ("failed", error.to_string()),
        (Some(Connection::Sandbox(_)), Some(Ok(version))) => {
            ("online", format!("Connected to Argo {version} at the sandbox, which stores workflows and runs none."))
        }
        (Some(Connection::Server(server)), Some(Ok(version))) => {
            ("online", format!("Connected to Argo {version} at {}.", server.address))
        }
        _ => ("offline", "Connecting…".to_owned()),
    });
    let text = move || status.get().1;
    view! { <p class=move || format!("connection {}", status.read().0) role="status" aria-label="Connection" title=text>{text}</p> }
}
