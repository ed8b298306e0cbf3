//! Who is calling. The gateway checks the credentials and says so in a header, which lets it forward a call unread.

use http::{HeaderMap, HeaderName, HeaderValue};
use tonic::{Code, Status};

use crate::refusal;

const HEADER: HeaderName = HeaderName::from_static("boliche-caller");

/// What a caller has shown the gateway.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    /// The staff token, or nothing where nothing is needed: at an open gateway, or at a service's own port.
    Staff,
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
            Self::Guest(id) => headers.insert(HEADER, format!("guest {id}").try_into().unwrap_or(anonymous)),
            Self::Viewer(id) => headers.insert(HEADER, format!("viewer {id}").try_into().unwrap_or(anonymous)),
            Self::Bowler(id) => headers.insert(HEADER, format!("bowler {id}").try_into().unwrap_or(anonymous)),
            Self::Anonymous => headers.insert(HEADER, anonymous),
        };
    }

    /// Refuses all but staff.
    pub fn require_staff(&self) -> Result<(), Status> {
        match self {
            Self::Staff => Ok(()),
            Self::Guest(_) => Err(refusal(
                Code::PermissionDenied,
                "STAFF_ONLY",
                "a guest key covers only play in its own open session or table; this call needs the staff token",
            )),
            Self::Viewer(_) | Self::Bowler(_) => Err(refusal(
                Code::PermissionDenied,
                "STAFF_ONLY",
                "a read-only key covers only the scores of its own session or bowler; this call needs the staff token",
            )),
            Self::Anonymous => Err(refusal(
                Code::Unauthenticated,
                "TOKEN_REQUIRED",
                "this call needs a valid token, sent as \"authorization: Bearer <token>\"",
            )),
        }
    }

    /// Refuses all but staff and those with the read-only key of the session `id`.
    pub fn require_viewer(&self, id: &str) -> Result<(), Status> {
        match self {
            Self::Viewer(own) if own == id => Ok(()),
            _ => self.require_staff(),
        }
    }

    /// Refuses all but staff and those with the private link of the bowler `id`.
    pub fn require_bowler(&self, id: &str) -> Result<(), Status> {
        match self {
            Self::Bowler(own) if own == id => Ok(()),
            _ => self.require_staff(),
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
