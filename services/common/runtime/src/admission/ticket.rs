//! One request's share of the bounds.

use std::sync::Arc;

use http::Extensions;
use parking_lot::Mutex;
use tonic::Status;

use super::{Admission, Class, Connection, Cutoff, Resource, room::Holder};
use crate::Caller;

/// Up to these sizes, requests and replies are bounded by their number alone, so that large ones never crowd out a
/// ball or a screen.
const SMALL_REQUEST: usize = 16 << 10;
const SMALL_REPLY: usize = 64 << 10;

/// What a request holds of its server, until the last clone is dropped.
///
/// A server puts one in each request's extensions. A call within the process has an empty one, which is never refused,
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
    has_bytes: bool,
}

impl Ticket {
    /// Must be called in the request's own task.
    pub(crate) fn new(admission: Arc<Admission>, connection: Arc<Connection>) -> Self {
        let (holder, cutoff) = (connection.begin_request(), Cutoff::current());
        let held = Mutex::new(Held { class: Class::Stranger, place: None, has_bytes: false });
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
        self.hold(Some(bytes).filter(|&bytes| bytes > SMALL_REQUEST))
    }

    /// Counts a reply of this size as all that it has in memory.
    pub fn hold_reply(&self, bytes: usize) -> Result<(), Status> {
        self.hold(Some(bytes).filter(|&bytes| bytes > SMALL_REPLY))
    }

    /// Whether it has had to give way. Its task is then polled only once more.
    pub(crate) fn is_cut(&self) -> bool {
        self.cutoff().is_some_and(Cutoff::is_cut)
    }

    pub(super) fn cutoff(&self) -> Option<&Cutoff> {
        self.0.as_ref().map(|this| &*this.cutoff)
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
        Ok(())
    }

    fn hold(&self, bytes: Option<usize>) -> Result<(), Status> {
        let Some(this) = &self.0 else { return Ok(()) };
        let mut held = this.held.lock();
        let room = this.admission.room(held.class, Resource::Bytes);
        match (std::mem::replace(&mut held.has_bytes, bytes.is_some()), bytes) {
            (_, Some(bytes)) => room.lock().take(this.holder, bytes, &this.cutoff)?,
            (true, None) => room.lock().release(this.holder),
            (false, None) => {}
        }
        Ok(())
    }
}

impl Holdings {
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
