//! Whom a request to erase is about, and what is to stand in their place.

use boliche_proto::erasure::v1::ErasePersonRequest;
use boliche_runtime::{check_text, invalid};
use boliche_text::name_words;
use sha2::{Digest, Sha256};
use tonic::Status;
use uuid::Uuid;

use crate::request::MAX_REQUEST_ID_CHARS;

const MAX_NAME_CHARS: usize = 60;
const MAX_PHONE_CHARS: usize = 30;
pub(super) const MIN_PHONE_DIGITS: usize = 4;

/// It has no `Debug`, so that it cannot end up in a log.
pub(super) struct Person {
    pub(super) name: String,
    /// None if only a phone was given.
    pub(super) words: Vec<String>,
    pub(super) phone: String,
    /// Every service makes the same aliases of it. It is stored nowhere, so they tell nothing of what they stand for.
    secret: String,
}

impl Person {
    pub(super) fn of(asked: &ErasePersonRequest) -> Result<Self, Status> {
        let (name, phone) = (asked.name.trim(), asked.phone.trim());
        check_text("name", "INVALID_NAME", name, MAX_NAME_CHARS)?;
        check_text("phone", "INVALID_PHONE", phone, MAX_PHONE_CHARS)?;
        check_text("request_id", "INVALID_REQUEST_ID", &asked.request_id, MAX_REQUEST_ID_CHARS)?;
        let words = name_words(name);
        if phone.is_empty() && words.is_empty() {
            return Err(invalid("name", "MISSING_FIELD", "give a name, a phone or both"));
        }
        if !phone.is_empty() && phone.chars().filter(char::is_ascii_digit).count() < MIN_PHONE_DIGITS {
            return Err(invalid("phone", "INVALID_PHONE", format!("phone needs at least {MIN_PHONE_DIGITS} digits")));
        }
        let secret = if asked.request_id.is_empty() { Uuid::new_v4().to_string() } else { asked.request_id.clone() };
        Ok(Self { name: name.to_owned(), words, phone: phone.to_owned(), secret })
    }

    /// The first of their aliases that a record does not have yet, since it must not make two people one.
    pub(super) fn alias(&self, events: &[impl prost::Message]) -> String {
        let stored = Vec::from_iter(events.iter().map(prost::Message::encode_to_vec));
        let is_new = |alias: &String| stored.iter().all(|it| memchr::memmem::find(it, alias.as_bytes()).is_none());
        (0..=u32::MAX).map(|number| format!("#{}", self.mark(&number.to_string()))).find(is_new).unwrap_or_default()
    }

    /// Six digits that stand for a text.
    pub(super) fn mark(&self, text: &str) -> String {
        let digest = Sha256::new_with_prefix(&self.secret).chain_update([0]).chain_update(text).finalize();
        hex::encode(digest).chars().take(6).collect()
    }
}
