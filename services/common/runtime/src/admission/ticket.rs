//! One request's share of the bounds.

use std::{sync::Arc, time::Duration};

use http::Extensions;
use parking_lot::Mutex;
use tokio::time::sleep;
use tonic::Status;

use super::{Admission, Class, Connection, Cutoff, Resource, room::Holder};
use crate::Caller;

/// Up to these sizes, requests and replies are bounded by their number alone, so that large ones never crowd out a
/// ball or a screen.
const SMALL_REQUEST: usize = 16 << 10;
const SMALL_REPLY: usize = 64 << 10;

const RETRY_EVERY: Duration = Duration::from_millis(50);

/// What a request holds of its server, until the last clone is dropped.
///
/// A server puts one in the extensions of each request that is not gRPC. A call within the process has an empty one, which is never refused,
/// since the request that makes the call has been counted.
#[derive(Clone, Default)]
pub struct Ticket(Option<Arc<Holdings>>);

struct Holdings {
    admission: Arc<Admission>,
    connection: Arc<Connection>,
    holder: Holder,
    cutoff: Arc<Cutoff>,
    held: Mutex<Held>,
}

struct Held {
    class: Class,
    /// Calls or watches.
    place: Option<Resource>,
    /// The request's own size, if it is large.
    request: usize,
    has_bytes: bool,
}

impl Ticket {
    /// Must be called in the request's own task.
    pub(crate) fn new(admission: Arc<Admission>, connection: Arc<Connection>) -> Self {
        let (holder, cutoff) = (connection.begin_request(), Cutoff::current());
        let held = Mutex::new(Held { class: Class::Stranger, place: None, request: 0, has_bytes: false });
        Self(Some(Arc::new(Holdings { admission, connection, holder, cutoff, held })))
    }

    /// The ticket of the request with these extensions.
    pub fn of(extensions: &Extensions) -> Self {
        extensions.get().cloned().unwrap_or_default()
    }

    /// Counts the request as one of this caller's calls.
    pub fn admit(&self, caller: &Caller) -> Result<(), Status> {
        self.enter(Some(caller.into()), Resource::Calls, 1)
    }

    pub(crate) fn admit_as(&self, class: Class, is_watch: bool) -> Result<(), Status> {
        self.enter(Some(class), if is_watch { Resource::Watches } else { Resource::Calls }, 1)
    }

    /// Counts it as so many watches instead.
    pub fn watch(&self, count: usize) -> Result<(), Status> {
        self.enter(None, Resource::Watches, count)
    }

    /// Counts a request of this size as all that it has in memory.
    pub(crate) fn hold_request(&self, bytes: usize) -> Result<(), Status> {
        let Some(this) = &self.0 else { return Ok(()) };
        let mut held = this.held.lock();
        held.request = if bytes > SMALL_REQUEST { bytes } else { 0 };
        this.hold(&mut held, 0)
    }

    /// Counts a reply of this size in place of the one before, and of the request, which only a watch keeps.
    pub fn hold_reply(&self, bytes: usize) -> Result<(), Status> {
        let Some(this) = &self.0 else { return Ok(()) };
        let mut held = this.held.lock();
        if held.place != Some(Resource::Watches) {
            held.request = 0;
        }
        this.hold(&mut held, if bytes > SMALL_REPLY { bytes } else { 0 })
    }

    /// Likewise for a state of a watch, which waits for room, since all watchers of a large one want it at once.
    pub async fn wait_to_hold(&self, bytes: usize) {
        while self.hold_reply(bytes).is_err() {
            Box::pin(sleep(RETRY_EVERY)).await;
        }
    }

    /// Whether it has had to give way. Its task is then polled only once more.
    pub(crate) fn is_cut(&self) -> bool {
        self.cutoff().is_some_and(Cutoff::is_cut)
    }

    pub(super) fn cutoff(&self) -> Option<&Cutoff> {
        self.0.as_ref().map(|this| &*this.cutoff)
    }

    pub(super) fn connection(&self) -> Option<&Connection> {
        self.0.as_ref().map(|this| &*this.connection)
    }

    pub(super) fn is_watch(&self) -> bool {
        self.0.as_ref().is_some_and(|this| this.held.lock().place == Some(Resource::Watches))
    }

    fn enter(&self, class: Option<Class>, place: Resource, count: usize) -> Result<(), Status> {
        let Some(this) = &self.0 else { return Ok(()) };
        let mut held = this.held.lock();
        this.release(&mut held);
        held.class = class.unwrap_or(held.class);
        if matches!(held.class, Class::Staff | Class::Guest) {
            this.connection.trust();
        }
        this.admission.room(held.class, place).lock().take(this.holder, count, &this.cutoff)?;
        held.place = Some(place);
        this.hold(&mut held, 0)
    }
}

impl Holdings {
    fn hold(&self, held: &mut Held, reply: usize) -> Result<(), Status> {
        let (room, bytes) = (self.admission.room(held.class, Resource::Bytes), held.request.saturating_add(reply));
        match (std::mem::replace(&mut held.has_bytes, bytes > 0), bytes) {
            (false, 0) => {}
            (true, 0) => room.lock().release(self.holder),
            _ => room.lock().take(self.holder, bytes, &self.cutoff)?,
        }
        Ok(())
    }

    fn release(&self, held: &mut Held) {
        let bytes = std::mem::take(&mut held.has_bytes).then_some(Resource::Bytes);
        for resource in held.place.take().into_iter().chain(bytes) {
            self.admission.room(held.class, resource).lock().release(self.holder);
        }
    }
}

impl Drop for Holdings {
    fn drop(&mut self) {
        self.release(&mut self.held.lock());
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::{
        super::{Connections, MIB},
        *,
    };

    #[tokio::test]
    async fn a_large_state_waits_for_room_that_only_its_own_class_can_use_up() {
        let (admission, connections) = (Admission::new(true), Connections::new(10));
        let ticket = |caller| {
            let ticket = Ticket::new(admission.clone(), connections.open(Arc::default()));
            ticket.admit(&caller).map(|()| ticket).unwrap()
        };
        let (first, second) = (ticket(Caller::Anonymous), ticket(Caller::Anonymous));
        first.hold_request(50 * MIB).unwrap();
        first.watch(1).and_then(|()| first.hold_reply(0)).unwrap();
        assert!(second.hold_reply(50 * MIB).is_err());
        ticket(Caller::Staff).hold_reply(50 * MIB).unwrap();
        ticket(Caller::Guest("a".into())).hold_reply(50 * MIB).unwrap();

        let mut waiting = pin!(second.wait_to_hold(50 * MIB));
        assert!((&mut waiting).now_or_never().is_none());
        drop(first);
        waiting.await;
    }
}
