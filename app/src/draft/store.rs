//! The draft's place in IndexedDB.

use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, TransactionMode, TransactionResult};
use wasm_bindgen::JsValue;

use super::format::VERSION;
use super::{Draft, StorageError};

const DATABASE: &str = "foresail";
const DRAFTS: &str = "drafts";

/// Leave to write. There is none unless what was stored has been understood.
pub(crate) struct Store {
    database: Database,
    key: JsValue,
}

impl Store {
    pub(super) async fn open(key: String) -> Result<(Self, Option<Draft>), StorageError> {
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

        let (key, transaction) = (JsValue::from(key), database.transaction(&[DRAFTS], TransactionMode::ReadOnly)?);
        let stored = transaction.object_store(DRAFTS)?.get(key.clone())?.await?;
        let draft = stored.map(|json| Draft::decode(&json.as_string().unwrap_or_default()));
        Ok((Self { database, key }, draft.transpose()?))
    }

    /// Hands the draft to the browser before it returns, as a closing page requires.
    pub(crate) fn save(
        &self,
        draft: &Draft,
    ) -> Result<impl Future<Output = Result<(), StorageError>> + use<>, StorageError> {
        let transaction = self.database.transaction(&[DRAFTS], TransactionMode::ReadWrite)?;
        transaction.object_store(DRAFTS)?.put(&draft.encode()?.into(), Some(&self.key))?;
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
