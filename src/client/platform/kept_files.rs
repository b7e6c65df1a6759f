//! The files that are not uploaded yet. They are too large for `localStorage`, so IndexedDB has them.

use std::{cell::RefCell, collections::BTreeMap};

use idb::{Database, ObjectStore, TransactionMode, builder::ObjectStoreBuilder};
use wasm_bindgen::JsValue;

use crate::plan::CommandId;

const STORE: &str = "uploads";

thread_local! {
    /// Until the database has them, and for good if it will not take them.
    static IN_MEMORY: RefCell<BTreeMap<CommandId, JsValue>> = const { RefCell::new(BTreeMap::new()) };
}

/// Runs `work` in one transaction.
async fn with_store<T>(work: impl AsyncFnOnce(ObjectStore) -> Result<T, idb::Error>) -> Option<T> {
    let database = Database::builder("postboard").version(1).add_object_store(ObjectStoreBuilder::new(STORE));
    let database = database.build().await.ok()?;
    let transaction = database.transaction(&[STORE], TransactionMode::ReadWrite).ok()?;
    // It closes once the transaction has ended.
    database.close();
    let result = work(transaction.object_store(STORE).ok()?).await.ok()?;
    transaction.await.ok()?.is_committed().then_some(result)
}

fn key(id: CommandId) -> JsValue {
    id.to_string().into()
}

/// They can be read at once. The future says whether they will also outlast the page.
pub fn keep(id: CommandId, bytes: JsValue) -> impl Future<Output = bool> {
    IN_MEMORY.with_borrow_mut(|files| files.insert(id, bytes.clone()));
    async move {
        let is_kept = with_store(async |store| store.put(&bytes, Some(&key(id)))?.await).await.is_some();
        if is_kept {
            IN_MEMORY.with_borrow_mut(|files| files.remove(&id));
        }
        is_kept
    }
}

pub async fn read(id: CommandId) -> Option<JsValue> {
    match IN_MEMORY.with_borrow(|files| files.get(&id).cloned()) {
        Some(bytes) => Some(bytes),
        None => with_store(async |store| store.get(key(id))?.await).await?,
    }
}

pub fn forget(id: CommandId) {
    IN_MEMORY.with_borrow_mut(|files| files.remove(&id));
    leptos::task::spawn_local(async move {
        with_store(async |store| store.delete(key(id))?.await).await;
    });
}

/// Whether closing the page would lose one.
pub fn is_any_unkept() -> bool {
    IN_MEMORY.with_borrow(|files| !files.is_empty())
}
