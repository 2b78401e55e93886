//! Keeps the files alike in all browser tabs that have one draft open, so that none saves over another's work.

use foresail_protocol::FileName;
use serde::{Deserialize, Serialize};
use web_sys::BroadcastChannel;

use super::{Draft, File, Key, StorageError};
use crate::browser::json;

pub(super) struct Peers {
    pub(super) channel: BroadcastChannel,
    /// The files as the others have them.
    agreed: Vec<File>,
    follows_disk: bool,
}

/// A tab tells only of what it has changed itself, so an idle one can never undo anything.
#[derive(Serialize, Deserialize)]
struct News {
    changed: Vec<File>,
    removed: Vec<FileName>,
}

impl Peers {
    pub(super) fn join(key: Key, draft: &Draft) -> Result<Self, StorageError> {
        let channel = BroadcastChannel::new(&format!("foresail {}", key.name())).map_err(|_| StorageError::Refused)?;
        Ok(Self { channel, agreed: draft.files.clone(), follows_disk: matches!(key, Key::Folder(_)) })
    }

    pub(super) fn tell(&mut self, draft: &Draft) {
        let changed: Vec<_> = draft.files.iter().filter(|file| self.is_news(&file.name, draft)).cloned().collect();
        let gone = self.agreed.iter().map(|file| &file.name).filter(|name| draft.file(name).is_none());
        let removed: Vec<_> = gone.filter(|name| self.is_news(name, draft)).cloned().collect();
        self.agreed.clone_from(&draft.files);
        if !changed.is_empty() || !removed.is_empty() {
            self.channel.post_message(&json(&News { changed, removed }).into()).ok();
        }
    }

    /// What this tab has changed and not yet told is newer than any news.
    pub(super) fn hear(&mut self, news: &str, draft: &mut Draft) {
        let Ok(News { mut changed, mut removed }) = serde_json::from_str(news) else { return };
        changed.retain(|file| !self.is_news(&file.name, draft));
        removed.retain(|name| !self.is_news(name, draft));
        self.agreed.retain(|file| !removed.contains(&file.name) && changed.iter().all(|new| new.name != file.name));
        self.agreed.extend_from_slice(&changed);
        for name in removed {
            draft.remove(&name);
        }
        for file in changed {
            match draft.file_mut(&file.name) {
                Some(own) => *own = file,
                None => draft.files.push(file),
            }
        }
    }

    /// Whether the user has changed a file in this tab. What the disk changes, each tab learns by itself.
    fn is_news(&self, name: &str, draft: &Draft) -> bool {
        let (before, now) = (self.agreed.iter().find(|file| *file.name == *name), draft.file(name));
        let is_by_user = !self.follows_disk || before.into_iter().chain(now).any(File::is_edited);
        is_by_user && before.map(|file| &file.text) != now.map(|file| &file.text)
            || before.zip(now).is_some_and(|(before, now)| (&before.choices, &before.seen) != (&now.choices, &now.seen))
    }
}
