//! The rule of access that a service with guests can choose: anyone may see an open record, its own guests may change it,
//! and a closed one is for staff, readers and its own read-only key. A caller who is refused costs no replay.

use std::sync::Arc;

use boliche_journal::{Model, Record, Store, Subject, Watch};
use boliche_runtime::Caller;
use tonic::Status;

use crate::{request::record_id, status::status};

/// For [`Store::change`].
pub fn permit(caller: &Caller, subject: Subject<'_>) -> Result<(), Status> {
    if subject.closed { caller.require_staff() } else { caller.require_key(subject.id) }
}

/// A record that the caller may see.
pub async fn get<M: Model>(store: &Store<M>, caller: &Caller, id: &str) -> Result<Arc<Record<M::State>>, Status> {
    let id = record_id::<M>(id)?;
    let once_closed = caller.require_viewer(id);
    if once_closed.is_err() && store.is_closed(id).await.map_err(status::<M>)? {
        once_closed.clone()?;
    }
    let record = store.get(id).await.map_err(status::<M>)?;
    // It may have closed meanwhile.
    if record.closed.is_some() {
        once_closed?;
    }
    Ok(record)
}

/// A watch of a whole record that the caller may see, up to the revision that closes it.
pub async fn watch<M: Model>(
    store: &Store<M>,
    caller: &Caller,
    id: &str,
) -> Result<Watch<Arc<Record<M::State>>>, Status> {
    get(store, caller, id).await?.whole().map_err(status::<M>)?;
    store.watch(id).await.map_err(status::<M>)
}
