//! A message that many replies carry. A ball changes one scorecard, so the others need no copying or encoding.

use std::{
    ops::Deref,
    sync::{Arc, OnceLock},
};

use boliche_proto::scoring::v1::{Layout, Scorecard};
use prost::{
    DecodeError, Message,
    bytes::{Buf, BufMut},
    encoding::{DecodeContext, WireType},
};

pub(crate) type Card = Encoded<Scorecard>;
pub(crate) type SheetLayout = Encoded<Layout>;

/// Cheap to clone, and encoded only the first time that it is sent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Encoded<M>(Arc<(M, OnceLock<Vec<u8>>)>);

impl<M: Message> Encoded<M> {
    pub(crate) fn new(message: M) -> Self {
        Self(Arc::new((message, OnceLock::new())))
    }

    fn bytes(&self) -> &[u8] {
        let (message, bytes) = &*self.0;
        bytes.get_or_init(|| message.encode_to_vec())
    }
}

impl<M> Deref for Encoded<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.0.0
    }
}

impl<M: PartialEq> PartialEq for Encoded<M> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<M: Message + Clone + Default> Message for Encoded<M> {
    fn encode_raw(&self, buffer: &mut impl BufMut) {
        buffer.put_slice(self.bytes());
    }

    fn encoded_len(&self) -> usize {
        self.bytes().len()
    }

    fn merge_field(
        &mut self,
        tag: u32,
        kind: WireType,
        buffer: &mut impl Buf,
        context: DecodeContext,
    ) -> Result<(), DecodeError> {
        let (message, bytes) = Arc::make_mut(&mut self.0);
        bytes.take();
        message.merge_field(tag, kind, buffer, context)
    }

    fn clear(&mut self) {
        *self = Self::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_its_messages_bytes_and_a_merge_changes_no_clone() {
        let (first, more) =
            (Scorecard { total: 9, ..Default::default() }, Scorecard { text: "X".into(), ..Default::default() });
        let mut card = Card::new(first.clone());
        assert_eq!(card.encode_to_vec(), first.encode_to_vec());
        let clone = card.clone();
        card.merge(more.encode_to_vec().as_slice()).unwrap();
        assert_eq!(card.encode_to_vec(), Scorecard { total: 9, ..more }.encode_to_vec());
        assert_eq!(clone.encode_to_vec(), first.encode_to_vec());
    }
}
