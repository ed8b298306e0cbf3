//! The staff token, and the cookie, guest keys and read-only keys that are derived from it. Being derived, they need no
//! storage, hold on every replica, and all lapse when the token changes.

use std::str::FromStr;

use boliche_proto::access::v1::Access;
use boliche_runtime::Caller;
use hmac::{Hmac, KeyInit, Mac};
use http::{
    HeaderMap, HeaderValue,
    header::{AUTHORIZATION, COOKIE},
};
use sha2::Sha256;
use subtle::ConstantTimeEq;
use tonic::Status;

const MIN_TOKEN_CHARS: usize = 16;
const COOKIE_PREFIX: &str = "boliche_staff=";
const COOKIE_SECONDS: u32 = 30 * 24 * 60 * 60;

/// The secret that staff show. It has no `Debug` or `Display`, so it cannot be logged.
#[derive(Clone)]
pub struct StaffToken {
    text: String,
    signer: Hmac<Sha256>,
}

impl FromStr for StaffToken {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fit = text.len() >= MIN_TOKEN_CHARS && text.bytes().all(|byte| byte.is_ascii_graphic());
        let signer = Hmac::new_from_slice(text.as_bytes()).ok().filter(|_| fit).ok_or_else(|| {
            format!("the staff token must have at least {MIN_TOKEN_CHARS} ASCII characters and no spaces")
        })?;
        Ok(Self { text: text.to_owned(), signer })
    }
}

impl StaffToken {
    fn sign(&self, purpose: &str, subject: &str) -> String {
        let signature = self.signer.clone().chain_update(purpose).chain_update(subject).finalize().into_bytes();
        hex::encode(signature.get(..16).unwrap_or(&signature))
    }

    /// Compares signatures, so that not even the token's length shows in the time taken.
    fn is(&self, shown: &str) -> bool {
        same(&self.sign("token:", shown), &self.sign("token:", &self.text))
    }

    fn cookie(&self) -> String {
        self.sign("cookie:", "staff")
    }

    fn guest_key(&self, id: &str) -> String {
        format!("{id}.{}", self.sign("guest:", id))
    }

    fn sheet_signature(&self, id: &str) -> String {
        self.sign("sheet:", id)
    }

    fn bowler_signature(&self, id: &str) -> String {
        self.sign("bowler:", id)
    }
}

fn same(a: &str, b: &str) -> bool {
    a.as_bytes().ct_eq(b.as_bytes()).into()
}

pub(crate) struct Keys {
    token: Option<StaffToken>,
    tls: bool,
}

impl Keys {
    pub(crate) fn new(token: Option<StaffToken>, tls: bool) -> Self {
        Self { token, tls }
    }

    /// No token is set, so everyone is staff.
    pub(crate) fn is_open(&self) -> bool {
        self.token.is_none()
    }

    pub(crate) fn has_tls(&self) -> bool {
        self.tls
    }

    /// Wrong credentials count as none, so that a screen with a stale cookie still shows what is open to all.
    pub(crate) fn caller(&self, headers: &HeaderMap) -> Caller {
        let Some(token) = &self.token else { return Caller::Staff };
        let texts = |name| headers.get_all(name).iter().filter_map(|value| str::from_utf8(value.as_bytes()).ok());
        let bearer = texts(AUTHORIZATION).next().and_then(|text| text.split_once(' '));
        let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, shown)| shown.trim());
        let mut cookies =
            texts(COOKIE).flat_map(|text| text.split(';')).filter_map(|pair| pair.trim().strip_prefix(COOKIE_PREFIX));
        if bearer.is_some_and(|shown| token.is(shown)) || cookies.any(|shown| same(shown, &token.cookie())) {
            return Caller::Staff;
        }
        match bearer.and_then(|key| Some((key, key.split_once('.')?))) {
            Some((key, (id, _))) if same(key, &token.guest_key(id)) => Caller::Guest(id.to_owned()),
            Some((_, (id, signature))) if same(signature, &token.sheet_signature(id)) => Caller::Viewer(id.to_owned()),
            Some((_, (id, signature))) if same(signature, &token.bowler_signature(id)) => Caller::Bowler(id.to_owned()),
            _ => Caller::Anonymous,
        }
    }

    /// Refuses a call that its method's access forbids. Otherwise it swaps the credentials for the caller's name, and
    /// leaves it to the service to match a guest with the session or table.
    pub(crate) fn admit(&self, access: Access, headers: &mut HeaderMap) -> Result<(), Status> {
        let caller = self.caller(headers);
        if !matches!((access, &caller), (Access::Open, _) | (Access::Guest, Caller::Guest(_))) {
            caller.require_staff()?;
        }
        headers.remove(AUTHORIZATION);
        headers.remove(COOKIE);
        caller.stamp(headers);
        Ok(())
    }

    /// Empty if no key is needed.
    pub(crate) fn guest_key(&self, id: &str) -> String {
        self.token.as_ref().map(|token| token.guest_key(id)).unwrap_or_default()
    }

    /// A session's read-only key is its id, a dot, and this. `None` if no key is needed.
    pub(crate) fn sheet_signature(&self, id: &str) -> Option<String> {
        self.token.as_ref().map(|token| token.sheet_signature(id))
    }

    /// The same for a bowler's private link.
    pub(crate) fn bowler_signature(&self, id: &str) -> Option<String> {
        self.token.as_ref().map(|token| token.bowler_signature(id))
    }

    /// The `Set-Cookie` value that signs a browser in, if `shown` is the token.
    pub(crate) fn sign_in(&self, shown: &str) -> Option<HeaderValue> {
        self.set_cookie(&self.token.as_ref().filter(|token| token.is(shown.trim()))?.cookie(), COOKIE_SECONDS)
    }

    pub(crate) fn sign_out(&self) -> Option<HeaderValue> {
        self.set_cookie("", 0)
    }

    fn set_cookie(&self, value: &str, seconds: u32) -> Option<HeaderValue> {
        let secure = if self.tls { "; Secure" } else { "" };
        format!("{COOKIE_PREFIX}{value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Strict{secure}").try_into().ok()
    }
}
