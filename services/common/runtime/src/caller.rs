//! Who is calling. The gateway checks the credentials and says so in a header, which lets it forward a call unread.

use http::{HeaderMap, HeaderName, HeaderValue};
use tonic::{Code, Status};

use crate::{LaneSet, refusal};

const HEADER: HeaderName = HeaderName::from_static("boliche-caller");
pub(crate) const ACTOR: HeaderName = HeaderName::from_static("boliche-actor");

/// What a caller has shown the gateway.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    /// The staff token, a staff key, or nothing where nothing is needed: at an open gateway, or at a service's own port.
    Staff,
    /// A key that reads everything, and changes nothing.
    Reader,
    /// The key of a keypad, which is a limited guest of whichever party is on these lanes.
    Tablet(LaneSet),
    /// A key that records balls on these lanes.
    Sensor(LaneSet),
    /// The key of the session or table with this id.
    Guest(String),
    /// The read-only key of the session with this id, which outlasts its closing.
    Viewer(String),
    /// The key of the private link of the bowler with this id.
    Bowler(String),
    /// No credentials.
    Anonymous,
}

impl Caller {
    /// The caller of a request that has reached a service.
    pub fn of<T>(request: &tonic::Request<T>) -> Self {
        Self::named_in(request.metadata().as_ref())
    }

    pub(crate) fn named_in(headers: &HeaderMap) -> Self {
        let Some(value) = headers.get(HEADER) else { return Self::Staff };
        match value.to_str().ok().and_then(|value| value.split_once(' ')) {
            Some(("reader", _)) => Self::Reader,
            Some(("tablet", lanes)) => lanes.parse().map_or(Self::Anonymous, Self::Tablet),
            Some(("sensor", lanes)) => lanes.parse().map_or(Self::Anonymous, Self::Sensor),
            Some(("guest", id)) => Self::Guest(id.to_owned()),
            Some(("viewer", id)) => Self::Viewer(id.to_owned()),
            Some(("bowler", id)) => Self::Bowler(id.to_owned()),
            _ => Self::Anonymous,
        }
    }

    /// Names this caller in a request's headers, in place of whatever they claimed.
    pub fn stamp(&self, headers: &mut HeaderMap) {
        let anonymous = HeaderValue::from_static("anonymous");
        match self {
            Self::Staff => headers.remove(HEADER),
            Self::Reader => headers.insert(HEADER, HeaderValue::from_static("reader all")),
            Self::Tablet(lanes) => headers.insert(HEADER, format!("tablet {lanes}").try_into().unwrap_or(anonymous)),
            Self::Sensor(lanes) => headers.insert(HEADER, format!("sensor {lanes}").try_into().unwrap_or(anonymous)),
            Self::Guest(id) => headers.insert(HEADER, format!("guest {id}").try_into().unwrap_or(anonymous)),
            Self::Viewer(id) => headers.insert(HEADER, format!("viewer {id}").try_into().unwrap_or(anonymous)),
            Self::Bowler(id) => headers.insert(HEADER, format!("bowler {id}").try_into().unwrap_or(anonymous)),
            Self::Anonymous => headers.insert(HEADER, anonymous),
        };
    }

    /// Refuses all but staff.
    pub fn require_staff(&self) -> Result<(), Status> {
        let covers = match self {
            Self::Staff => return Ok(()),
            Self::Reader => "a reader's key covers only reading",
            Self::Tablet(_) => "a tablet's key covers only play on its own lanes",
            Self::Sensor(_) => "a sensor's key covers only balls on its own lanes",
            Self::Guest(_) => "a guest key covers only play in its own open session or table",
            Self::Viewer(_) | Self::Bowler(_) => "a read-only key covers only the scores of its own session or bowler",
            Self::Anonymous => {
                let message = "this call needs a valid token or key, sent as \"authorization: Bearer <token>\"";
                return Err(refusal(Code::Unauthenticated, "TOKEN_REQUIRED", message));
            }
        };
        Err(refusal(Code::PermissionDenied, "STAFF_ONLY", format!("{covers}, and not this call")))
    }

    /// Whether every record is the caller's to read.
    pub fn reads_all(&self) -> bool {
        matches!(self, Self::Staff | Self::Reader)
    }

    /// Refuses all but staff and readers.
    pub fn require_reader(&self) -> Result<(), Status> {
        if self.reads_all() { Ok(()) } else { self.require_staff() }
    }

    /// The lanes of a tablet or a sensor.
    pub fn lanes(&self) -> Option<&LaneSet> {
        match self {
            Self::Tablet(lanes) | Self::Sensor(lanes) => Some(lanes),
            _ => None,
        }
    }

    /// Refuses a tablet or a sensor for which none of these lanes is its own. Other callers have no lanes to keep to.
    pub fn require_own_lane(&self, mut lanes: impl Iterator<Item = i32>) -> Result<(), Status> {
        let Some(own) = self.lanes().filter(|own| !lanes.any(|lane| own.contains(lane))) else { return Ok(()) };
        Err(refusal(Code::PermissionDenied, "OTHER_LANE", format!("this key is only for lane {own}")))
    }

    /// Refuses all but staff, readers and those with the read-only key of the session `id`.
    pub fn require_viewer(&self, id: &str) -> Result<(), Status> {
        match self {
            Self::Viewer(own) if own == id => Ok(()),
            _ => self.require_reader(),
        }
    }

    /// Refuses all but staff, readers and those with the private link of the bowler `id`.
    pub fn require_bowler(&self, id: &str) -> Result<(), Status> {
        match self {
            Self::Bowler(own) if own == id => Ok(()),
            _ => self.require_reader(),
        }
    }

    /// Refuses all but staff and the guests of the session or table `id`.
    pub fn require_key(&self, id: &str) -> Result<(), Status> {
        match self {
            Self::Guest(own) if own == id => Ok(()),
            _ => self.require_staff(),
        }
    }
}

/// Names the key that a request came with, or none, in place of whatever it claimed.
pub fn stamp_actor(name: Option<&str>, headers: &mut HeaderMap) {
    match name.and_then(|name| HeaderValue::from_bytes(name.as_bytes()).ok()) {
        Some(name) => headers.insert(ACTOR, name),
        None => headers.remove(ACTOR),
    };
}

/// Whom a request's changes are put down to. `None` for staff without a name.
pub(crate) fn actor_in(headers: &HeaderMap, caller: &Caller) -> Option<HeaderValue> {
    headers
        .get(ACTOR)
        .cloned()
        .or_else(|| matches!(caller, Caller::Guest(_)).then(|| HeaderValue::from_static("guest")))
}
