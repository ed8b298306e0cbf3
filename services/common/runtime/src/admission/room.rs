//! One bound, shared out among connections.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use tonic::Status;

use super::Cutoff;
use crate::status::overloaded;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) all: usize,
    pub(super) per_connection: usize,
    pub(super) describe: fn(usize) -> String,
    /// Whether a holder may be ended to make room.
    pub(super) gives_way: fn(&Cutoff) -> bool,
}

/// Names a request. Those of a server count up as they arrive.
#[derive(Clone, Copy)]
pub(super) struct Holder {
    pub(super) connection: u64,
    pub(super) request: u64,
}

pub(super) struct Room {
    limits: Limits,
    used: usize,
    shares: BTreeMap<u64, Share>,
}

/// What one connection holds.
#[derive(Default)]
struct Share {
    used: usize,
    places: BTreeMap<u64, (usize, Arc<Cutoff>)>,
}

impl Room {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, used: 0, shares: BTreeMap::new() }
    }

    /// Gives a request this much in place of what it had, or refuses it and leaves it nothing.
    pub(super) fn take(&mut self, holder: Holder, amount: usize, cutoff: &Arc<Cutoff>) -> Result<(), Status> {
        self.release(holder);
        let Limits { all, per_connection, describe, .. } = self.limits;
        if self.shares.get(&holder.connection).map_or(0, |share| share.used) + amount > per_connection {
            return Err(overloaded(&format!("{} for one connection", describe(per_connection))));
        }
        while self.used + amount > all {
            let (other, cutoff) = self.first_to_give_way().ok_or_else(|| overloaded(&describe(all)))?;
            cutoff.cut();
            self.release(other);
        }
        let share = self.shares.entry(holder.connection).or_default();
        share.places.insert(holder.request, (amount, cutoff.clone()));
        share.used += amount;
        self.used += amount;
        Ok(())
    }

    pub(super) fn release(&mut self, holder: Holder) {
        let Some(share) = self.shares.get_mut(&holder.connection) else { return };
        let Some((amount, _)) = share.places.remove(&holder.request) else { return };
        share.used -= amount;
        self.used -= amount;
        if share.places.is_empty() {
            self.shares.remove(&holder.connection);
        }
    }

    /// The oldest that may, on the connection that holds the most.
    fn first_to_give_way(&self) -> Option<(Holder, Arc<Cutoff>)> {
        let candidates = self.shares.iter().filter_map(|(&connection, share)| {
            let (&request, (_, cutoff)) = share.places.iter().find(|(_, (_, it))| (self.limits.gives_way)(it))?;
            Some((share.used, Holder { connection, request }, cutoff))
        });
        let (_, holder, cutoff) = candidates.max_by_key(|&(used, holder, _)| (used, Reverse(holder.request)))?;
        Some((holder, cutoff.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::{super::CALLS, *};

    struct Callers {
        room: Room,
        cutoffs: Vec<Arc<Cutoff>>,
    }

    impl Callers {
        fn new() -> Self {
            Self { room: Room::new(Limits { all: 4, per_connection: 3, ..CALLS }), cutoffs: Vec::new() }
        }

        fn call(&mut self, connection: u64, stalled: bool) -> Result<(), String> {
            let (holder, cutoff) =
                (Holder { connection, request: self.cutoffs.len() as u64 }, Arc::<Cutoff>::default());
            if stalled {
                cutoff.wait_for_caller(None);
            }
            self.cutoffs.push(cutoff.clone());
            self.room.take(holder, 1, &cutoff).map_err(|status| status.message().to_owned())
        }

        fn cut(&self) -> Vec<usize> {
            (0..self.cutoffs.len()).filter(|&index| self.cutoffs[index].is_cut()).collect()
        }
    }

    #[test]
    fn one_connection_cannot_fill_a_room_and_work_under_way_never_gives_way() {
        let mut callers = Callers::new();
        (0..3).for_each(|_| callers.call(1, false).unwrap());
        assert!(callers.call(1, false).unwrap_err().contains("3 calls for one connection"));
        callers.call(2, false).unwrap();
        assert!(callers.call(3, false).unwrap_err().contains("4 calls at once"));
        assert!(callers.cut().is_empty());

        callers.room.release(Holder { connection: 1, request: 0 });
        callers.call(3, false).unwrap();
    }

    #[test]
    fn the_connection_that_holds_the_most_gives_way_first_with_its_oldest_stalled_request() {
        let mut callers = Callers::new();
        for (connection, stalled) in [(1, true), (2, false), (2, true), (2, true), (3, false)] {
            callers.call(connection, stalled).unwrap();
        }
        assert_eq!(callers.cut(), [2]);
        callers.call(4, false).unwrap();
        callers.call(5, false).unwrap();
        assert_eq!(callers.cut(), [0, 2, 3]);

        // Those that were cut off give their places back once more as they end.
        callers.room.release(Holder { connection: 2, request: 2 });
        assert!(callers.call(6, false).is_err());
    }
}
