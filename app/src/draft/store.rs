//! The draft's place in IndexedDB.

use foresail_protocol::draft::VERSION;
use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, TransactionMode, TransactionResult};
use wasm_bindgen::JsValue;

use super::peers::Peers;
use super::{Draft, Key, StorageError};

const DATABASE: &str = "foresail";
const DRAFTS: &str = "drafts";

/// Exists only if the stored draft was understood, so an unreadable one is never overwritten.
pub(crate) struct Store {
    database: Database,
    key: JsValue,
    pub(super) peers: Peers,
}

impl Store {
    /// Replaces `draft` with the stored one, if there is one.
    pub(super) async fn open(key: Key<'_>, draft: &mut Draft) -> Result<Self, StorageError> {
        // The database shares the format's version, so a newer page in another tab shuts this out.
        let mut request = Factory::new()?.open(DATABASE, Some(VERSION))?;
        request.on_upgrade_needed(|event| {
            // It fails where an earlier format made it. If it fails otherwise, so does the read below.
            let create = |new: Database| new.create_object_store(DRAFTS, ObjectStoreParams::new());
            event.database().and_then(create).ok();
        });
        let mut database = request.await?;
        database.on_version_change(|event| {
            if let Some(Ok(database)) = event.target().map(Database::try_from) {
                database.close();
            }
        });

        let transaction = database.transaction(&[DRAFTS], TransactionMode::ReadOnly)?;
        if let Some(json) = transaction.object_store(DRAFTS)?.get(JsValue::from(key.name()))?.await? {
            *draft = Draft::decode(&json.as_string().unwrap_or_default())?;
        }
        Ok(Self { database, key: key.name().into(), peers: Peers::join(key, draft)? })
    }

    /// Hands the draft to the browser before it returns, as a closing page requires.
    pub(crate) fn save(
        &mut self,
        draft: &Draft,
    ) -> Result<impl Future<Output = Result<(), StorageError>> + use<>, StorageError> {
        self.peers.tell(draft);
        let transaction = self.database.transaction(&[DRAFTS], TransactionMode::ReadWrite)?;
        transaction.object_store(DRAFTS)?.put(&draft.encode().ok_or(StorageError::Refused)?.into(), Some(&self.key))?;
        let outcome = transaction.commit()?.into_future();
        Ok(async {
            match outcome.await? {
                TransactionResult::Committed => Ok(()),
                TransactionResult::Aborted => Err(StorageError::Refused),
            }
        })
    }
}

impl From<idb::Error> for StorageError {
    fn from(error: idb::Error) -> Self {
        match error {
            idb::Error::DomException(cause) if cause.name() == "VersionError" => Self::Newer,
            _ => Self::Refused,
        }
    }
}
