//! The gRPC face of the bowlers. Each method reads its request, asks the journal or the ledger, and shows the answer.

mod change;
mod reading;

use boliche_journal::{Consumer, Current, Damage, Error, Record, Store};
use boliche_journal_grpc::record_id;
use boliche_proto::bowler::v1::{bowler_service_server::BowlerService, *};
use boliche_runtime::{Channel, Reply, serve};
use jiff::tz::TimeZone;
use tokio::task::JoinSet;

use crate::{
    ledger,
    model::{Bowlers, State},
    rules::{End, MAX_MERGED},
    wire::status::status,
};

pub(crate) struct Service {
    store: Store<Bowlers>,
    ledger: Consumer,
    zone: TimeZone,
    _background: JoinSet<()>,
}

impl Service {
    pub(crate) fn start(store: Store<Bowlers>, lanes: Channel, zone: TimeZone) -> Self {
        let mut background = JoinSet::new();
        background.spawn(ledger::follow(store.consumer(ledger::CONSUMER), lanes, zone.clone()));
        Self { ledger: store.consumer(ledger::CONSUMER), store, zone, _background: background }
    }

    /// The bowler that an id stands for, after any merges.
    async fn kept(&self, id: &str) -> Reply<Current<Bowlers>> {
        let mut id = record_id::<Bowlers>(id)?.to_owned();
        for _ in 0..=MAX_MERGED {
            let record = self.store.get(&id).await.map_err(status)?;
            match &state(&record)?.bowler.end {
                None => return Ok(record),
                Some(End::MergedInto(next)) => id.clone_from(next),
                Some(End::Removed) => return Err(status(Error::NotFound)),
            }
        }
        Err(status(Error::from(Damage::new("its merges go round in a circle"))))
    }
}

fn state(record: &Record<State>) -> Reply<&State> {
    record.whole().map_err(status)
}

serve! {
    impl BowlerService for Service, by |service| service;

    with_caller {
        get_bowler(GetBowlerRequest) -> GetBowlerResponse;
        get_figures(GetFiguresRequest) -> GetFiguresResponse;
        list_games(ListGamesRequest) -> ListGamesResponse;
    }
    without_caller {
        list_bowlers(ListBowlersRequest) -> ListBowlersResponse;
        create_bowler(CreateBowlerRequest) -> CreateBowlerResponse;
        update_bowler(UpdateBowlerRequest) -> UpdateBowlerResponse;
        merge_bowlers(MergeBowlersRequest) -> MergeBowlersResponse;
        remove_bowler(RemoveBowlerRequest) -> RemoveBowlerResponse;
    }
}
