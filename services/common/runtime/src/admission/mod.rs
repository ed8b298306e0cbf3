//! Bounds on what callers may hold of a server. Nothing queues, so memory stays flat.
//!
//! Each class of caller has rooms of its own, and one connection can fill only part of a room. In a full room, a request
//! that is only waiting for its caller gives way to a new one. Addresses play no part, since behind a proxy all callers
//! share one.

mod body;
mod connection;
mod cutoff;
mod room;
mod ticket;

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;

use self::room::{Limits, Room};
pub use self::ticket::Ticket;
pub(crate) use self::{
    body::{Download, Upload},
    connection::{Connection, Connections},
    cutoff::{Cutoff, Spawner},
};
use crate::Caller;

const MIB: usize = 1 << 20;

/// How long a large upload or reply must have been under way before it gives way. A trickle does not count as progress.
const SLOW: Duration = Duration::from_secs(3);

const CALLS: Limits = Limits {
    all: 3_072,
    per_connection: 2_048,
    describe: |count| format!("{count} calls"),
    gives_way: |holder| holder.waited().is_some(),
};
const WATCHES: Limits =
    Limits { all: 12_000, per_connection: 10_000, describe: |count| format!("{count} watches"), gives_way: |_| true };
const BYTES: Limits = Limits {
    all: 80 * MIB,
    per_connection: 64 * MIB,
    describe: |bytes| format!("{} MiB of requests and replies", bytes / MIB),
    gives_way: |holder| holder.waited().is_some_and(|waited| waited >= SLOW),
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Staff,
    Guest,
    Stranger,
    /// Health checks and watches, whoever makes them.
    Health,
}

impl From<&Caller> for Class {
    fn from(caller: &Caller) -> Self {
        match caller {
            Caller::Staff | Caller::Reader | Caller::Tablet(_) | Caller::Sensor(_) => Self::Staff,
            Caller::Guest(_) => Self::Guest,
            // A key that never ends must not buy room among those who are playing.
            Caller::Viewer(_) | Caller::Bowler(_) | Caller::Anonymous => Self::Stranger,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Resource {
    Calls,
    Watches,
    Bytes,
}

/// The rooms of one server.
pub(crate) struct Admission {
    rooms: [Rooms; 4],
}

struct Rooms {
    calls: Mutex<Room>,
    watches: Mutex<Room>,
    bytes: Mutex<Room>,
}

impl Admission {
    /// On a port that is not public, one connection may fill a room, since a gateway's carries all of its callers.
    pub(crate) fn new(public: bool) -> Arc<Self> {
        let room = |limits: Limits| {
            Mutex::new(Room::new(if public { limits } else { Limits { per_connection: usize::MAX, ..limits } }))
        };
        let rooms = [(); 4].map(|()| Rooms { calls: room(CALLS), watches: room(WATCHES), bytes: room(BYTES) });
        Arc::new(Self { rooms })
    }

    fn room(&self, class: Class, resource: Resource) -> &Mutex<Room> {
        let [staff, guests, strangers, health] = &self.rooms;
        let rooms = match class {
            Class::Staff => staff,
            Class::Guest => guests,
            Class::Stranger => strangers,
            Class::Health => health,
        };
        match resource {
            Resource::Calls => &rooms.calls,
            Resource::Watches => &rooms.watches,
            Resource::Bytes => &rooms.bytes,
        }
    }
}
