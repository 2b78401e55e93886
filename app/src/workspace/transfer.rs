//! Files on their way in and out: opened, downloaded or shared.

use foresail_protocol::FileName;
use leptos::prelude::*;
use serde::Deserialize;
use wasm_bindgen::closure::Closure;

use super::{Home, Workspace};
use crate::browser::{self, json};
use crate::draft::{File, link};
use crate::words::{base_name, count};

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Received {
    files: Vec<(String, String)>,
    /// Each names a file and what is wrong with it.
    refusals: Vec<String>,
    is_folder: bool,
}

impl Workspace {
    /// Adds all that is picked, dropped or pasted. `on_added` hears the names, and whether they are a folder's.
    pub(crate) fn receive_files(self, on_added: impl Fn(&[FileName], bool) + 'static) {
        let listener = Closure::new(move |json: String| {
            let Received { mut files, refusals, is_folder } = serde_json::from_str(&json).unwrap_or_default();
            files.sort();
            let names =
                self.add(files.iter().map(|(name, text)| File { of_folder: is_folder, ..File::opened(name, text) }));
            match &refusals[..] {
                [] if names.is_empty() => self.notices.fail("There is no .yaml, .yml or .json file in that folder."),
                [] => {}
                [only] => self.notices.fail(format!("{only}, so it is left out.")),
                [first, more @ ..] => {
                    self.notices.fail(format!("{first}. It and {} are left out.", count(more.len(), "other file")));
                }
            }
            on_added(&names, is_folder);
        });
        browser::listen_for_files(&listener);
        StoredValue::new_local(listener);
    }

    pub(crate) fn download(self, name: &str) {
        if let Some(text) = self.text(name) {
            browser::download(base_name(name), &text);
        }
    }

    pub(crate) fn download_all(self) {
        let files = self.files.read_untracked();
        let texts: Vec<_> = files.iter().filter_map(|file| Some((&file.name, file.text.as_ref()?))).collect();
        browser::download_zip("workflows.zip", &json(&texts));
    }

    /// A link, and the files that it holds. Of a served folder, those are the ones in tabs and the previewed one.
    pub(crate) fn share(self) -> Option<(String, Vec<FileName>)> {
        let mut draft = self.draft.get_untracked();
        if self.home == Home::Folder {
            let (environment, selected) = (self.environment.get_untracked(), draft.selected.file.clone());
            let settings = &mut draft.settings;
            settings.namespace = settings.namespace.take().or(environment.namespace);
            settings.argo_version = settings.argo_version.take().or(environment.version);
            if self.text(&selected).is_some() {
                draft.open_tab(&selected);
            }
            let own =
                |name: &FileName| draft.file(name).cloned().or_else(|| Some(File::opened(name, &self.text(name)?)));
            draft.files = draft.tabs.iter().filter_map(own).collect();
        }
        let names = draft.files.iter().map(|file| file.name.clone()).collect();
        Some((link::link_to(draft)?, names))
    }
}
