//! The bar at the top.

mod connection;
mod credentials;
mod gallery;
mod menu;
mod settings;
mod share;

use foresail_protocol::Purpose;
use leptos::prelude::*;

use self::connection::ConnectionMenu;
use self::gallery::Gallery;
use self::menu::{Menu, item};
use self::settings::{EnvironmentPicker, SettingsMenu};
use self::share::Share;
use crate::bench::{Bench, Clock};
use crate::commands::{BROWSE, Command, DOWNLOAD, DOWNLOAD_ALL, OPEN_FILES, OPEN_FOLDER, PALETTE, TOGGLE_SIDEBAR};
use crate::icons::{self, Icon};
use crate::ids;
use crate::submit_button::SubmitButton;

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
            <Menu id=ids::NEW label="New"><Gallery /></Menu>
            <Menu id="open" label="Open">
                {[BROWSE, OPEN_FILES, OPEN_FOLDER].map(|command| item("open", command))}
                <p class="hint">"Or drop or paste files on the page."</p>
            </Menu>
            <Menu id="download" label="Download">{[DOWNLOAD, DOWNLOAD_ALL].map(|command| item("download", command))}</Menu>
            <Menu id=ids::SHARE label="Share"><Share /></Menu>
            <ConnectionMenu />
            {set_clock}
            <EnvironmentPicker />
            <SettingsMenu />
            {icon_button(PALETTE, icons::COMMANDS)}
            <SubmitButton purpose=Purpose::Store />
        </header>
    }
}

fn icon_button(command: Command, icon: Icon) -> impl IntoView {
    let (bench, title) = (Bench::get(), format!("{} ({})", command.label, command.shortcut().unwrap_or_default()));
    view! { <button class="icon" aria-label=command.label title=title on:click=move |_| (command.run)(bench)>{icon.view()}</button> }
}
