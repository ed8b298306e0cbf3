//! What services share in shaping their replies.

use std::future::ready;

use futures_util::{Stream, StreamExt, stream::BoxStream};
use tonic::{Code, Status};

use crate::{MAX_MESSAGE_BYTES, refusal};

/// Room for the message that wraps the one measured.
const WRAPPING_BYTES: usize = 16;

/// What a method, or any step of one, comes to.
pub type Reply<T> = Result<T, Status>;

/// The replies of a server-streaming method.
pub type ReplyStream<T> = BoxStream<'static, Result<T, Status>>;

/// Leaves out each state that is the same as the one before.
pub fn without_repeats<T>(states: impl Stream<Item = Result<T, Status>> + Send + 'static) -> ReplyStream<T>
where
    T: Clone + PartialEq + Send + 'static,
{
    let mut sent = None;
    let is_new = move |state: &Result<T, Status>| match state {
        Ok(state) => ready(sent.replace(state.clone()).as_ref() != Some(state)),
        Err(_) => ready(true),
    };
    states.filter(is_new).boxed()
}

/// Refuses a reply that clients would not accept by default, with advice on how to ask for less.
pub fn check_reply_size<T: prost::Message>(reply: T, advice: &str) -> Result<T, Status> {
    if reply.encoded_len() + WRAPPING_BYTES > MAX_MESSAGE_BYTES {
        let message = format!("the reply would be larger than the limit of 4 MiB; {advice}");
        return Err(refusal(Code::InvalidArgument, "REPLY_TOO_LARGE", message));
    }
    Ok(reply)
}

/// A count as the API gives it. The limits keep every one far below the largest.
pub fn count(count: usize) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}
