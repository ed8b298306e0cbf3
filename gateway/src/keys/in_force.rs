//! The tokens and named keys that hold at one moment, and whom a request's credentials show among them.

use std::collections::HashMap;

use boliche_runtime::Caller;
use http::{HeaderMap, header::AUTHORIZATION};
use tokio_util::sync::CancellationToken;

use super::{
    STAFF_COOKIE, TABLET_COOKIE,
    named::{Hash, NamedKey, hash},
    token::StaffToken,
};
use crate::cookie;

/// Who has sent a request.
#[derive(Clone)]
pub(crate) struct Identity {
    pub(crate) caller: Caller,
    /// That of a named key.
    pub(crate) name: Option<String>,
    /// Cancelled once what they showed no longer holds.
    pub(crate) revoked: Option<CancellationToken>,
}

impl From<Caller> for Identity {
    fn from(caller: Caller) -> Self {
        Self { caller, name: None, revoked: None }
    }
}

#[derive(Default)]
pub(super) struct InForce {
    /// The first one signs, and the others are former ones. With none, everyone is staff.
    tokens: Vec<(StaffToken, CancellationToken)>,
    named: HashMap<Hash, (NamedKey, CancellationToken)>,
}

impl InForce {
    pub(super) fn token(&self) -> Option<&StaffToken> {
        self.tokens.first().map(|(token, _)| token)
    }

    pub(super) fn set_tokens(&mut self, tokens: Vec<StaffToken>) {
        let mut former = HashMap::<Hash, _>::new();
        former.extend(self.tokens.drain(..).map(|(token, revoked)| (token.hash, revoked)));
        for token in tokens {
            if self.by_token(|known| known.is(&token.hash).then_some(Caller::Staff)).is_none() {
                let revoked = former.remove(&token.hash).unwrap_or_default();
                self.tokens.push((token, revoked));
            }
        }
        former.values().for_each(CancellationToken::cancel);
    }

    /// A key whose role or lanes have changed counts as revoked, so that no stream goes on with its former rights.
    pub(super) fn set_named(&mut self, keys: Vec<NamedKey>) {
        let mut former = std::mem::take(&mut self.named);
        for key in keys {
            let unchanged = former.get(&key.hash).is_some_and(|(known, _)| *known == key);
            let kept = if unchanged { former.remove(&key.hash) } else { None };
            self.named.insert(key.hash, kept.unwrap_or((key, CancellationToken::new())));
        }
        former.values().for_each(|(_, revoked)| revoked.cancel());
    }

    /// Wrong credentials count as none, so that a screen with a stale cookie still shows what is open to all. A link's key
    /// counts before the cookie of a reader or a tablet, whose rights it may exceed.
    pub(super) fn identify(&self, headers: &HeaderMap) -> Identity {
        if self.tokens.is_empty() {
            return Caller::Staff.into();
        }
        let bearer = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, shown)| shown.trim());
        let by_cookie = |shown: &str| {
            self.by_token(|token| token.is_cookie(shown).then_some(Caller::Staff))
                .or_else(|| self.by_name(&hash(shown)))
        };
        let signed_in = || cookie::values(headers, STAFF_COOKIE).find_map(by_cookie);
        bearer
            .and_then(|shown| self.by_secret(shown))
            .or_else(|| signed_in().filter(|identity| identity.caller == Caller::Staff))
            .or_else(|| self.by_token(|token| token.holder_of(bearer?)))
            .or_else(signed_in)
            .or_else(|| cookie::values(headers, TABLET_COOKIE).find_map(|shown| self.by_name(&hash(shown))))
            .unwrap_or_else(|| Caller::Anonymous.into())
    }

    /// The holder of a token or of a named key.
    pub(super) fn by_secret(&self, shown: &str) -> Option<Identity> {
        let shown = hash(shown);
        self.by_token(|token| token.is(&shown).then_some(Caller::Staff)).or_else(|| self.by_name(&shown))
    }

    /// The cookie of the token that is shown, so that a former token's lapses with it.
    pub(super) fn cookie_for(&self, shown: &str) -> Option<String> {
        let shown = hash(shown);
        self.tokens.iter().find(|(token, _)| token.is(&shown)).map(|(token, _)| token.cookie())
    }

    fn by_token(&self, holder: impl Fn(&StaffToken) -> Option<Caller>) -> Option<Identity> {
        let (caller, revoked) = self.tokens.iter().find_map(|(token, revoked)| Some((holder(token)?, revoked)))?;
        Some(Identity { caller, name: None, revoked: Some(revoked.clone()) })
    }

    fn by_name(&self, shown: &Hash) -> Option<Identity> {
        let (key, revoked) = self.named.get(shown)?;
        Some(Identity { caller: key.caller.clone(), name: Some(key.name.clone()), revoked: Some(revoked.clone()) })
    }
}
