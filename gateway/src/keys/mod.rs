//! Who may pass the gateway: the staff token, the keys that are derived from it, and the named keys.

mod in_force;
mod named;
mod token;

use boliche_proto::access::v1::{Access, Role};
use boliche_runtime::{Caller, refusal, stamp_actor};
use http::{
    HeaderMap, HeaderValue,
    header::{AUTHORIZATION, COOKIE},
};
use parking_lot::RwLock;
use tokio_util::sync::CancellationToken;
use tonic::{Code, Status};

pub(crate) use self::in_force::Identity;
use self::in_force::InForce;
pub use self::{named::NamedKey, token::StaffToken};
use crate::cookie;

const DAY_SECONDS: u32 = 24 * 60 * 60;
const STAFF_COOKIE: &str = "boliche_staff=";
const STAFF_DAYS: u32 = 30;
/// Apart from the other, so that a tablet is paired again when staff have signed in on it and out.
const TABLET_COOKIE: &str = "boliche_tablet=";
/// The longest that browsers allow.
const TABLET_DAYS: u32 = 400;

/// The secrets that a gateway accepts. They can be replaced while it runs, which ends the streams of those left out.
pub struct Keys {
    in_force: RwLock<InForce>,
    tls: bool,
}

impl Keys {
    /// With no token yet, so that everyone is staff. `tls` says whether cookies are only for HTTPS.
    pub fn new(tls: bool) -> Self {
        Self { in_force: RwLock::default(), tls }
    }

    /// New links and cookies come from `current`. Those of the `former` tokens still hold, as do those tokens.
    pub fn set_tokens(&self, current: StaffToken, former: Vec<StaffToken>) {
        self.in_force.write().set_tokens([vec![current], former].concat());
    }

    /// They count only beside a token.
    pub fn set_named(&self, keys: Vec<NamedKey>) {
        self.in_force.write().set_named(keys);
    }

    /// No token is set, so everyone is staff.
    pub fn is_open(&self) -> bool {
        self.in_force.read().token().is_none()
    }

    pub(crate) fn has_tls(&self) -> bool {
        self.tls
    }

    pub(crate) fn identify(&self, headers: &HeaderMap) -> Identity {
        self.in_force.read().identify(headers)
    }

    pub(crate) fn caller(&self, headers: &HeaderMap) -> Caller {
        self.identify(headers).caller
    }

    /// Refuses a call that its method forbids. Otherwise it swaps the credentials for the caller's name, and leaves it to
    /// the service to match a guest, a tablet or a sensor with the session or table, and a link with its bowler.
    pub(crate) fn admit(
        &self,
        access: Access,
        role: Role,
        headers: &mut HeaderMap,
    ) -> Result<Option<CancellationToken>, Status> {
        let Identity { caller, name, revoked } = self.identify(headers);
        match (&caller, access, role) {
            (_, Access::Open, _)
            | (Caller::Guest(_) | Caller::Tablet(_), Access::Guest, _)
            | (Caller::Reader, _, Role::Reader)
            | (Caller::Reader | Caller::Bowler(_), _, Role::ReaderOrBowler)
            | (Caller::Sensor(_), _, Role::Sensor)
            | (Caller::Tablet(_), _, Role::Tablet) => {}
            (Caller::Anonymous, ..) if headers.contains_key(AUTHORIZATION) => {
                let message = "the token or key that was sent is mistyped or revoked, or does not follow \"Bearer \"";
                return Err(refusal(Code::Unauthenticated, "TOKEN_REQUIRED", message));
            }
            _ => caller.require_staff()?,
        }
        headers.remove(AUTHORIZATION);
        headers.remove(COOKIE);
        caller.stamp(headers);
        stamp_actor(name.as_deref(), headers);
        Ok(revoked)
    }

    /// Empty if no key is needed.
    pub(crate) fn guest_key(&self, id: &str) -> String {
        self.in_force.read().token().map(|token| token.guest_key(id)).unwrap_or_default()
    }

    /// A session's read-only key is its id, a dot, and this. `None` if no key is needed.
    pub(crate) fn sheet_signature(&self, id: &str) -> Option<String> {
        self.in_force.read().token().map(|token| token.sheet_signature(id))
    }

    /// The same for a bowler's private link.
    pub(crate) fn bowler_signature(&self, id: &str) -> Option<String> {
        self.in_force.read().token().map(|token| token.bowler_signature(id))
    }

    /// Whom a browser that shows this secret becomes, and the `Set-Cookie` values for that. Pairing signs staff out, since
    /// the tablet is about to be left to the public.
    pub(crate) fn sign_in(&self, shown: &str) -> Option<(Caller, Vec<HeaderValue>)> {
        let (in_force, shown) = (self.in_force.read(), shown.trim());
        let caller = in_force.by_secret(shown)?.caller;
        let cookies = match caller {
            Caller::Sensor(_) => return None,
            Caller::Tablet(_) => vec![self.set_cookie(TABLET_COOKIE, shown, TABLET_DAYS)?, self.sign_out()?],
            _ => vec![self.set_cookie(
                STAFF_COOKIE,
                in_force.cookie_for(shown).as_deref().unwrap_or(shown),
                STAFF_DAYS,
            )?],
        };
        Some((caller, cookies))
    }

    pub(crate) fn sign_out(&self) -> Option<HeaderValue> {
        self.set_cookie(STAFF_COOKIE, "", 0)
    }

    /// A paired browser's cookie anew, so that one in use never runs out.
    pub(crate) fn renewed_pairing(&self, headers: &HeaderMap) -> Option<HeaderValue> {
        let secret =
            cookie::values(headers, TABLET_COOKIE).find(|shown| self.in_force.read().by_secret(shown).is_some());
        self.set_cookie(TABLET_COOKIE, secret?, TABLET_DAYS)
    }

    fn set_cookie(&self, prefix: &str, value: &str, days: u32) -> Option<HeaderValue> {
        let (seconds, secure) = (days * DAY_SECONDS, if self.tls { "; Secure" } else { "" });
        format!("{prefix}{value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Strict{secure}").try_into().ok()
    }
}
