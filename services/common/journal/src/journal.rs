//! A model with its types erased, for the work that treats all journals alike.

use std::sync::Arc;

use futures_util::{FutureExt, future::BoxFuture};
use prost::Message;

use crate::{
    error::Error,
    model::{self, Fact, Model},
    projection::Projection,
    record::Stored,
    time::Time,
};

type Events = Vec<Stored<Vec<u8>>>;
type Replay = dyn Fn(String, bool, Events) -> BoxFuture<'static, Result<Replayed, Error>> + Send + Sync;

/// A service's journal, as upgrades and [`upkeep`](crate::upkeep) see it.
pub struct Journal {
    pub(crate) name: &'static str,
    pub(crate) from_format_1: Option<&'static str>,
    replay: Box<Replay>,
}

/// All that a record's events derive.
pub(crate) struct Replayed {
    pub(crate) opened: Time,
    pub(crate) closed: Option<Time>,
    pub(crate) projection: Projection,
    pub(crate) facts: Vec<Fact<Vec<u8>>>,
}

impl Journal {
    /// The journal of a model.
    pub fn of<M: Model>(model: M) -> Self {
        Self::shared(Arc::new(model))
    }

    pub(crate) fn shared<M: Model>(model: Arc<M>) -> Self {
        let replay = move |id: String, was_closed, events| {
            let model = model.clone();
            let replayed = async move {
                let record = model::replay_all(&*model, &id, was_closed, events).await?;
                let encode = |Fact { time, message }: Fact<M::Fact>| Fact { time, message: message.encode_to_vec() };
                let facts = M::facts(None, &record).into_iter().map(encode).collect();
                Ok(Replayed {
                    opened: record.opened,
                    closed: record.closed,
                    projection: Arc::unwrap_or_clone(record.projection),
                    facts,
                })
            };
            replayed.boxed()
        };
        Self { name: M::NAME, from_format_1: M::FROM_FORMAT_1, replay: Box::new(replay) }
    }

    pub(crate) async fn replay(&self, id: &str, was_closed: bool, events: Events) -> Result<Replayed, Error> {
        (self.replay)(id.to_owned(), was_closed, events).await
    }
}
