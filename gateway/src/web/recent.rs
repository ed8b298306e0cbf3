//! Those who share a watch get the very same bytes at nearly the same moment, so the first writes them for all.

use std::collections::VecDeque;

use boliche_runtime::MAX_MESSAGE_BYTES;
use bytes::Bytes;
use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared},
};
use parking_lot::Mutex;
use tonic::Status;

use super::bridge::Form;

/// The last few replies, which together are no larger than one may be, each as it was written.
static RECENT: Mutex<VecDeque<(Bytes, Form, Shared<Writing>)>> = Mutex::new(VecDeque::new());
const MAX_RECENT: usize = 64;

type Writing = BoxFuture<'static, Result<Bytes, Status>>;

/// Goes by where the bytes are, which no others can be while they are held here. Empty ones are nowhere.
pub(super) fn written(reply: &Bytes, form: Form, write: impl FnOnce() -> Writing) -> Shared<Writing> {
    let mut recent = RECENT.lock();
    let is_it = |known: &Bytes| !reply.is_empty() && std::ptr::eq(&**known, &**reply);
    if let Some((.., writing)) = recent.iter().find(|(known, its_form, _)| is_it(known) && *its_form == form) {
        return writing.clone();
    }
    let writing = write().shared();
    recent.push_front((reply.clone(), form, writing.clone()));
    let mut bytes = 0;
    let kept = recent.iter().take(MAX_RECENT).take_while(|(known, ..)| {
        bytes += known.len();
        bytes <= MAX_MESSAGE_BYTES
    });
    let kept = kept.count();
    recent.truncate(kept);
    writing
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_very_same_bytes_in_the_same_form_are_shared_and_only_while_they_are_recent() {
        let in_form = |reply: &Bytes, form| written(reply, form, || std::future::pending().boxed());
        let json_of = |reply: &Bytes| in_form(reply, Form::JSON);
        let shared = |a: &Bytes, b: &Bytes| json_of(a).ptr_eq(&json_of(b));
        let state = Bytes::from(vec![1, 2, 3]);
        assert!(shared(&state, &state.clone()));
        assert!(!shared(&state, &Bytes::copy_from_slice(&state)) && !shared(&state, &state.slice(..2)));
        assert!(!shared(&Bytes::new(), &Bytes::new()));

        let json = json_of(&state);
        assert!(!json.ptr_eq(&in_form(&state, Form { gzip: true, ..Form::JSON })));
        drop(json_of(&vec![0; MAX_MESSAGE_BYTES].into()));
        assert!(!json.ptr_eq(&json_of(&state)));
    }
}
