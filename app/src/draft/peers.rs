//! Keeps the files alike in all browser tabs that have one draft open, so that none saves over another's work.

use foresail_protocol::FileName;
use serde::{Deserialize, Serialize};
use web_sys::BroadcastChannel;

use super::{Draft, File, StorageError};
use crate::browser::json;

pub(super) struct Peers {
    pub(super) channel: BroadcastChannel,
    /// The files as the others have them.
    agreed: Vec<File>,
}

/// A tab tells only of what it has changed itself, so an idle one can never undo anything.
#[derive(Serialize, Deserialize)]
struct News {
    changed: Vec<File>,
    removed: Vec<FileName>,
}

impl Peers {
    pub(super) fn join(key: &str, draft: &Draft) -> Result<Self, StorageError> {
        let channel = BroadcastChannel::new(&format!("foresail {key}")).map_err(|_| StorageError::Refused)?;
        Ok(Self { channel, agreed: draft.files.clone() })
    }

    pub(super) fn tell(&mut self, draft: &Draft) {
        let before = std::mem::replace(&mut self.agreed, draft.files.clone());
        let changed: Vec<_> = draft.files.iter().filter(|file| !before.contains(file)).cloned().collect();
        let removed: Vec<_> =
            before.into_iter().map(|file| file.name).filter(|name| draft.file(name).is_none()).collect();
        if !changed.is_empty() || !removed.is_empty() {
            self.channel.post_message(&json(&News { changed, removed }).into()).ok();
        }
    }

    pub(super) fn hear(&mut self, news: &str, draft: &mut Draft) {
        let Ok(News { changed, removed }) = serde_json::from_str(news) else { return };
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
}
