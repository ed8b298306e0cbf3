//! The staff token, and the cookie, guest keys and read-only keys that are derived from it. Being derived, they need no
//! storage, hold on every replica, and all lapse with their token.

use std::str::FromStr;

use boliche_runtime::Caller;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use subtle::ConstantTimeEq;

use super::named::{Hash, hash};

const MIN_TOKEN_CHARS: usize = 16;

/// The secret that staff show. It has no `Debug` or `Display`, so it cannot be logged.
#[derive(Clone)]
pub struct StaffToken {
    pub(super) hash: Hash,
    signer: Hmac<Sha256>,
}

impl FromStr for StaffToken {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fit = text.len() >= MIN_TOKEN_CHARS && text.bytes().all(|byte| byte.is_ascii_graphic());
        let signer = Hmac::new_from_slice(text.as_bytes()).ok().filter(|_| fit).ok_or_else(|| {
            format!("the staff token must have at least {MIN_TOKEN_CHARS} ASCII characters and no spaces")
        })?;
        Ok(Self { hash: hash(text), signer })
    }
}

impl StaffToken {
    fn sign(&self, purpose: &str, subject: &str) -> String {
        let signature = self.signer.clone().chain_update(purpose).chain_update(subject).finalize().into_bytes();
        hex::encode(signature.get(..16).unwrap_or(&signature))
    }

    pub(super) fn is(&self, shown: &Hash) -> bool {
        self.hash.ct_eq(shown).into()
    }

    pub(super) fn cookie(&self) -> String {
        self.sign("cookie:", "staff")
    }

    pub(super) fn is_cookie(&self, shown: &str) -> bool {
        same(shown, &self.cookie())
    }

    pub(super) fn guest_key(&self, id: &str) -> String {
        format!("{id}.{}", self.sign("guest:", id))
    }

    pub(super) fn sheet_signature(&self, id: &str) -> String {
        self.sign("sheet:", id)
    }

    pub(super) fn bowler_signature(&self, id: &str) -> String {
        self.sign("bowler:", id)
    }

    /// Whose key this is, if it was derived from this token.
    pub(super) fn holder_of(&self, key: &str) -> Option<Caller> {
        match key.split_once('.')? {
            (id, _) if same(key, &self.guest_key(id)) => Some(Caller::Guest(id.to_owned())),
            (id, signature) if same(signature, &self.sheet_signature(id)) => Some(Caller::Viewer(id.to_owned())),
            (id, signature) if same(signature, &self.bowler_signature(id)) => Some(Caller::Bowler(id.to_owned())),
            _ => None,
        }
    }
}

fn same(a: &str, b: &str) -> bool {
    a.as_bytes().ct_eq(b.as_bytes()).into()
}
