//! Who may change a session. A guest's key names it, and a tablet's or a sensor's names the lanes that it must be on.

use boliche_journal::{Record, Subject};
use boliche_journal_grpc::guests;
use boliche_runtime::Caller;
use tonic::Status;

use crate::{
    model::{State, party},
    rules::{LaneNumber, Session},
};

/// Before the session is loaded. A key with lanes still has [`on_lanes`] to pass.
pub(super) fn by_id(caller: &Caller, subject: Subject<'_>) -> Result<(), Status> {
    if caller.lanes().is_some() && !subject.closed { Ok(()) } else { guests::permit(caller, subject) }
}

/// A sensor speaks for the lane that it names, wherever the party has gone since.
pub(super) fn naming(caller: &Caller, lane: Option<LaneNumber>) -> Result<(), Status> {
    match (caller, lane) {
        (Caller::Sensor(_), Some(lane)) => caller.require_own_lane([lane.get()].into_iter()),
        _ => Ok(()),
    }
}

/// A tablet serves a party that is on any of its lanes. A sensor that names no lane may hit either of a match's, so both
/// must be its own.
pub(super) fn on_lanes(caller: &Caller, named: Option<LaneNumber>, session: &Session) -> Result<(), Status> {
    caller.require_own_lane(session.lanes().filter(|_| !session.parked).map(LaneNumber::get))?;
    session.lanes().filter(|_| named.is_none()).try_for_each(|lane| naming(caller, Some(lane)))
}

/// A repeated request gets its session undecided, and so without the check above.
pub(super) fn as_answer(caller: &Caller, record: &Record<State>) -> Result<(), Status> {
    let visited = party(record).into_iter().flat_map(|scored| scored.session.lanes_visited());
    caller.require_own_lane(visited.map(LaneNumber::get))
}
