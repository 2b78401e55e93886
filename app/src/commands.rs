//! All that the command palette offers. Menus and shortcuts run the same commands.

use foresail_protocol::FileName;
use leptos::prelude::*;
use serde::Serialize;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::bench::{Bench, Dialog};
use crate::browser;
use crate::draft::File;
use crate::ids;
use crate::monaco::Editor;
use crate::tab::Tab;
use crate::workspace::Home;

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Command {
    pub(crate) label: &'static str,
    /// What is pressed with Ctrl, or with Cmd on a Mac: any of `Alt+` and `Shift+`, then a key's code. Empty for none.
    keys: &'static str,
    #[serde(skip)]
    pub(crate) run: fn(Bench),
}

const fn command(label: &'static str, keys: &'static str, run: fn(Bench)) -> Command {
    Command { label, keys, run }
}

pub(crate) const NEW_FILE: Command = command("New empty file", "Alt+KeyN", |bench| {
    bench.open(&bench.workspace.add([File { name: "untitled.yaml".into(), ..File::default() }]));
});
pub(crate) const GALLERY: Command = command("New from an example…", "", |_| press(ids::NEW));
pub(crate) const OPEN_FILES: Command = command("Open files…", "KeyO", |_| browser::pick_files());
pub(crate) const OPEN_FOLDER: Command = command("Open a folder…", "", |_| browser::pick_folder());
pub(crate) const BROWSE: Command =
    command("Open from the cluster…", "Alt+KeyO", |bench| bench.dialog.set(Some(Dialog::Browse)));
pub(crate) const DOWNLOAD: Command =
    command("Download this file", "", |bench| on_active(bench, |name| bench.workspace.download(name)));
pub(crate) const DOWNLOAD_ALL: Command = command("Download all as a zip", "", |bench| bench.workspace.download_all());
pub(crate) const SAVE_ALL: Command = command("Save all", "Alt+KeyS", save_all);
pub(crate) const TOGGLE_SIDEBAR: Command = command("Show or hide the sidebar", "KeyB", |bench| {
    let is_shown = untrack(|| bench.has_sidebar());
    bench.appearance.write().sidebar = Some(!is_shown);
});
pub(crate) const PALETTE: Command =
    command("Show all commands", "Shift+KeyP", |bench| bench.with_editor(Editor::open_palette));

pub(crate) const ALL: [Command; 29] = [
    NEW_FILE,
    GALLERY,
    OPEN_FILES,
    OPEN_FOLDER,
    BROWSE,
    command("Show the connection…", "", |_| press(ids::CONNECTION)),
    DOWNLOAD,
    DOWNLOAD_ALL,
    command("Save", "KeyS", save),
    SAVE_ALL,
    command("Restore the last deleted file", "", |bench| bench.workspace.restore_deleted()),
    command("Share a link…", "", |_| press(ids::SHARE)),
    command("Submit…", "Enter", |_| press(ids::SUBMIT)),
    command("Go to a file or resource…", "KeyP", find_file),
    command("Close this tab", "Alt+KeyW", |bench| {
        on_active(bench, |name| bench.workspace.draft.write().close_tab(name));
    }),
    command("Go to the next tab", "Alt+PageDown", |bench| cycle_tabs(bench, |index, _| index + 1)),
    command("Go to the previous tab", "Alt+PageUp", |bench| cycle_tabs(bench, |index, count| index + count - 1)),
    TOGGLE_SIDEBAR,
    command("Show or hide resolved values", "", |bench| bench.appearance.write().hide_hints ^= true),
    command("View: Graph", "", |bench| bench.show_view(Tab::Graph)),
    command("View: Parameters", "", |bench| bench.show_view(Tab::Parameters)),
    command("View: Pods", "", |bench| bench.show_view(Tab::Pods)),
    command("View: Schedule", "", |bench| bench.show_view(Tab::Schedule)),
    command("View: Changes", "", |bench| bench.show_view(Tab::Changes)),
    command("Theme: light", "", |bench| "light".clone_into(&mut bench.appearance.write().theme)),
    command("Theme: dark", "", |bench| "dark".clone_into(&mut bench.appearance.write().theme)),
    command("Theme: the system's", "", |bench| bench.appearance.write().theme.clear()),
    command("Reset the size of the panes", "", |bench| bench.appearance.write().panes.clear()),
    PALETTE,
];

impl Command {
    /// Such as `Ctrl+Shift+P`.
    pub(crate) fn shortcut(self) -> Option<String> {
        let is_mac = window().navigator().platform().is_ok_and(|platform| platform.starts_with("Mac"));
        (!self.keys.is_empty())
            .then(|| format!("{}+{}", if is_mac { "Cmd" } else { "Ctrl" }, self.keys.replace("Key", "")))
    }
}

fn on_active(bench: Bench, act: impl FnOnce(&FileName)) {
    bench.workspace.active.get_untracked().as_ref().map(act);
}

fn save(bench: Bench) {
    let workspace = bench.workspace;
    on_active(
        bench,
        |name| if workspace.home == Home::Folder { workspace.save(name) } else { workspace.download(name) },
    );
}

fn save_all(bench: Bench) {
    let workspace = bench.workspace;
    if workspace.home == Home::Folder {
        for name in untrack(|| workspace.unsaved()) {
            workspace.save(&name);
        }
    } else {
        workspace.download_all();
    }
}

fn find_file(bench: Bench) {
    bench.appearance.write().sidebar = Some(true);
    request_animation_frame(|| drop(element(ids::FIND_FILE).map(|field| field.focus())));
}

fn cycle_tabs(bench: Bench, next: fn(usize, usize) -> usize) {
    let tabs = bench.workspace.draft.read_untracked().tabs.clone();
    on_active(bench, |active| {
        if let Some(index) = tabs.iter().position(|tab| tab == active) {
            bench.show(&tabs[next(index, tabs.len()) % tabs.len()]);
        }
    });
}

/// Presses a button of the bar, which owns its menu or dialog.
fn press(id: &str) {
    if let Some(button) = element(id) {
        button.focus().ok();
        button.click();
    }
}

fn element(id: &str) -> Option<HtmlElement> {
    document().get_element_by_id(id)?.dyn_into().ok()
}
