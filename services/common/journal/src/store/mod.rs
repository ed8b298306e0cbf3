//! A service's records: the open ones in memory, all of them in the journal.

mod change;
mod live;
mod load;
mod query;
mod turns;

use std::sync::{Arc, atomic::AtomicBool};

use boliche_runtime::{invalid, refusal};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;
use tonic::{Code, Status};

use self::{live::Live, turns::Turns};
use crate::{Database, Error, Model, Record, sql::Journal};

type Current<M> = Arc<Record<<M as Model>::State>>;

/// Loads, checks, commits, publishes and watches the records of one [`Model`].
pub struct Store<M: Model> {
    shared: Arc<Shared<M>>,
    _follower: AbortOnDropHandle<()>,
}

struct Shared<M: Model> {
    model: M,
    journal: Journal,
    live: Arc<Live<M::State>>,
    turns: Turns,
    /// Every open record has been read into memory.
    loaded: AtomicBool,
    /// Why the latest attempt to follow the journal failed.
    behind: watch::Sender<Option<Status>>,
}

impl<M: Model> Store<M> {
    /// Opens the model's journal, and begins to load its open records.
    pub async fn open(database: &Database, model: M) -> Result<Self, Error> {
        let journal = Journal::open(database, M::NAME).await?;
        let shared = Arc::new(Shared {
            model,
            journal,
            live: Arc::default(),
            turns: Turns::default(),
            loaded: false.into(),
            behind: watch::Sender::default(),
        });
        let follower = AbortOnDropHandle::new(tokio::spawn(shared.clone().follow()));
        Ok(Self { shared, _follower: follower })
    }

    /// The model.
    pub fn model(&self) -> &M {
        &self.shared.model
    }

    /// True while the database can be written.
    pub fn health(&self) -> watch::Receiver<bool> {
        self.shared.journal.health()
    }
}

/// Lets only ids that this store could have made reach the database or an error's text.
fn check_id<M: Model>(id: &str) -> Result<(), Status> {
    let name = M::NAME;
    match uuid::Uuid::try_parse(id) {
        Ok(_) => Ok(()),
        Err(_) if id.is_empty() => Err(invalid(format!("{name}_id"), "MISSING_ID", format!("{name}_id is required"))),
        Err(_) => Err(not_found::<M>()),
    }
}

fn not_found<M: Model>() -> Status {
    let name = M::NAME;
    let message = format!("no {name} has that {name}_id; use the id of the reply that opened it");
    refusal(Code::NotFound, &format!("{}_NOT_FOUND", name.to_uppercase()), message)
}
