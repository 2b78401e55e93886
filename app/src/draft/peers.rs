//! Keeps the files and settings alike in all browser tabs that have one draft open, so that none saves over another's work.

use std::sync::Arc;

use foresail_protocol::FileName;
use serde::{Deserialize, Serialize};
use web_sys::BroadcastChannel;

use super::{Draft, File, Key, Settings, StorageError};
use crate::browser::json;

pub(super) struct Peers {
    pub(super) channel: BroadcastChannel,
    /// The files as the others have them.
    agreed: Vec<File>,
    agreed_settings: Settings,
    /// The files whose agreed text came from this tab.
    told: Vec<FileName>,
    follows_disk: bool,
}

/// A tab tells only of what it has changed itself, so an idle one can never undo anything.
#[derive(Serialize, Deserialize)]
struct News {
    /// Each with the text that it replaces.
    changed: Vec<(File, Option<Arc<str>>)>,
    removed: Vec<FileName>,
    settings: Option<Settings>,
}

impl Peers {
    pub(super) fn join(key: Key, draft: &Draft) -> Result<Self, StorageError> {
        let channel = BroadcastChannel::new(&format!("foresail {}", key.name())).map_err(|_| StorageError::Refused)?;
        Ok(Self {
            channel,
            agreed: draft.files.clone(),
            agreed_settings: draft.settings.clone(),
            told: Vec::new(),
            follows_disk: matches!(key, Key::Folder(_)),
        })
    }

    pub(super) fn tell(&mut self, draft: &Draft) {
        let changed = draft.files.iter().filter(|file| self.is_news(&file.name, draft));
        let changed: Vec<_> = changed.map(|file| (file.clone(), self.agreed_text(&file.name).cloned())).collect();
        let gone = self.agreed.iter().map(|file| &file.name).filter(|name| draft.file(name).is_none());
        let removed: Vec<_> = gone.filter(|name| self.is_news(name, draft)).cloned().collect();
        let settings = (draft.settings != self.agreed_settings).then(|| draft.settings.clone());
        self.agreed.clone_from(&draft.files);
        self.agreed_settings.clone_from(&draft.settings);
        for (file, _) in &changed {
            if !self.told.contains(&file.name) {
                self.told.push(file.name.clone());
            }
        }
        if !changed.is_empty() || !removed.is_empty() || settings.is_some() {
            self.channel.post_message(&json(&News { changed, removed, settings }).into()).ok();
        }
    }

    /// Gives each file that both tabs have changed at once, and the name under which the losing text is kept.
    pub(super) fn hear(
        &mut self,
        news: &str,
        draft: &mut Draft,
        is_on_disk: impl Fn(&str) -> bool,
    ) -> Vec<(FileName, FileName)> {
        let Ok(News { changed, removed, settings }) = serde_json::from_str(news) else { return Vec::new() };
        if let Some(settings) = settings {
            draft.settings.clone_from(&settings);
            self.agreed_settings = settings;
        }
        for name in removed {
            if !self.is_news(&name, draft) {
                draft.remove(&name);
            }
            self.agreed.retain(|file| file.name != name);
        }
        let settle = |(file, replaced): (File, Option<_>)| {
            let loser = self.take(file, replaced.as_ref(), draft)?;
            Some((loser.name.clone(), draft.add(File { opened: None, ..loser }, &is_on_disk)))
        };
        changed.into_iter().filter_map(settle).collect()
    }

    /// Gives the file that loses, if this tab has changed it too.
    fn take(&mut self, theirs: File, replaced: Option<&Arc<str>>, draft: &mut Draft) -> Option<File> {
        let (name, own) = (theirs.name.clone(), draft.file(&theirs.name).cloned());
        let agreed = self.agreed_text(&name);
        let is_untold = self.is_news(&name, draft) && own.as_ref().map(|own| &own.text) != agreed;
        let has_crossed = self.told.contains(&name) && agreed != replaced;
        let is_new_text = replaced != Some(&theirs.text);
        self.told.retain(|told| *told != name);
        self.agreed.retain(|file| file.name != name);
        self.agreed.push(theirs.clone());

        let (winner, loser) = match own.filter(|own| own.text != theirs.text && (is_untold || has_crossed)) {
            // News that has crossed on the way is settled by both tabs, which must then agree.
            Some(own) if is_untold || !is_new_text || own.text > theirs.text => (own, is_new_text.then_some(theirs)),
            own => (theirs, own),
        };
        match draft.file_mut(&name) {
            Some(own) => *own = winner,
            None => draft.files.push(winner),
        }
        loser
    }

    fn agreed_text(&self, name: &str) -> Option<&Arc<str>> {
        self.agreed.iter().find(|file| *file.name == *name).map(|file| &file.text)
    }

    /// Whether the user has changed a file in this tab. What the disk changes, each tab learns by itself.
    fn is_news(&self, name: &str, draft: &Draft) -> bool {
        let (before, now) = (self.agreed.iter().find(|file| *file.name == *name), draft.file(name));
        let is_by_user = !self.follows_disk || before.into_iter().chain(now).any(File::is_edited);
        is_by_user && before.map(|file| &file.text) != now.map(|file| &file.text)
            || before.zip(now).is_some_and(|(before, now)| (&before.choices, &before.seen) != (&now.choices, &now.seen))
    }
}
