//! The bar at the top.

mod gallery;
mod menu;
mod settings;
mod share;

use foresail_client::Connection;
use foresail_protocol::Purpose;
use leptos::prelude::*;

use self::gallery::Gallery;
use self::menu::{Menu, item};
use self::settings::{EnvironmentPicker, SettingsMenu};
use self::share::Share;
use crate::bench::{Bench, Clock};
use crate::commands::{Command, DOWNLOAD, DOWNLOAD_ALL, OPEN_FILES, OPEN_FOLDER, PALETTE, TOGGLE_SIDEBAR};
use crate::icons::{self, Icon};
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
            {icon_button(TOGGLE_SIDEBAR, icons::SIDEBAR)}
            <h1><img src="favicon.svg" alt="" /> "Foresail"</h1>
            <Menu id="new" label="New"><Gallery /></Menu>
            <Menu id="open" label="Open">
                {[OPEN_FILES, OPEN_FOLDER].map(|command| item("open", command))}
                <p class="hint">"Or drop or paste them on the page."</p>
            </Menu>
            <Menu id="download" label="Download">{[DOWNLOAD, DOWNLOAD_ALL].map(|command| item("download", command))}</Menu>
            <Menu id="share" label="Share"><Share /></Menu>
            <ConnectionStatus />
            {set_clock}
            <EnvironmentPicker />
            <SettingsMenu />
            {icon_button(PALETTE, icons::COMMANDS)}
            <SubmitButton purpose=Purpose::Create />
        </header>
    }
}

fn icon_button(command: Command, icon: Icon) -> impl IntoView {
    let (bench, title) = (Bench::get(), format!("{} ({})", command.label, command.shortcut().unwrap_or_default()));
    view! { <button class="icon" aria-label=command.label title=title on:click=move |_| (command.run)(bench)>{icon.view()}</button> }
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
