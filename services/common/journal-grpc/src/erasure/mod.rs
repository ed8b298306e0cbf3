//! `ErasureService` for one journal: it reads every record, and rewrites those that have the person.

mod eraser;
mod person;

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use boliche_journal::{Error, Model, Record, Store, Time};
use boliche_proto::erasure::v1::{
    self as api, ErasePersonRequest, ErasePersonResponse, RecordKind, erasure_service_server::ErasureService,
};
use boliche_runtime::{actor, invalid, refusal};
use tonic::{Code, Request, Response, Status};
use uuid::Uuid;

pub use self::eraser::Eraser;
use self::person::Person;
use crate::{page::Paging, status::status};

/// A page ends at whichever comes first.
const RECORDS_A_PAGE: usize = 100;
const TIME_A_PAGE: Duration = Duration::from_secs(3);

const IDS_A_READ: u16 = 500;
const MAX_RECORD_IDS: usize = 1_000;

/// Where a model's records tell of people.
pub trait Erasable: Model {
    /// What a reply calls them.
    const KIND: RecordKind;

    /// Hands `eraser` every text of an event that may have a name or a phone.
    fn erase_event(event: &mut Self::Event, eraser: &mut Eraser);

    /// The same for a fact.
    fn erase_fact(_fact: &mut Self::Fact, _eraser: &mut Eraser) {}

    /// What the feed says after an erasure, given those of the record's facts that now read differently.
    fn tell(_record: &Record<Self::State>, changed: Vec<Self::Fact>, _now: Time) -> Vec<Self::Fact> {
        changed
    }
}

/// The service, for the records of one store.
pub struct Erasures<M: Model>(pub Store<M>);

#[tonic::async_trait]
impl<M: Erasable> ErasureService for Erasures<M> {
    async fn erase_person(
        &self,
        request: Request<ErasePersonRequest>,
    ) -> Result<Response<ErasePersonResponse>, Status> {
        let asked = request.get_ref();
        let page = self.page(asked).await?;
        // Even if nothing was found, since an earlier call may have been cut short just here.
        if page.next_page_token.is_empty() && !asked.preview && !self.0.compact().await.map_err(status::<M>)? {
            let message = "another program is reading the data, so its old pages cannot go yet; repeat the call";
            return Err(refusal(Code::Unavailable, "CONTENDED", message));
        }
        Ok(Response::new(page))
    }
}

impl<M: Erasable> Erasures<M> {
    async fn page(&self, asked: &ErasePersonRequest) -> Result<ErasePersonResponse, Status> {
        let (person, chosen, began) = (Person::of(asked)?, chosen(&asked.record_ids)?, Instant::now());
        let mut after = Paging { size: 0, token: &asked.page_token }.after(record_id)?.unwrap_or_default();
        let mut records = Vec::new();
        loop {
            let ids = match chosen.is_empty() {
                true => self.0.ids(&after, IDS_A_READ).await.map_err(status::<M>)?,
                false => chosen.iter().filter(|id| **id > after).cloned().collect(),
            };
            if ids.is_empty() {
                return Ok(ErasePersonResponse { records, next_page_token: String::new() });
            }
            for id in ids {
                records.extend(self.visit(&id, &person, asked.preview).await.map_err(status::<M>)?);
                after = id;
                if records.len() >= RECORDS_A_PAGE || began.elapsed() >= TIME_A_PAGE {
                    return Ok(ErasePersonResponse { records, next_page_token: after });
                }
            }
        }
    }

    /// `None` if the record does not have the person.
    async fn visit(&self, id: &str, person: &Person, preview: bool) -> Result<Option<api::Record>, Error> {
        let (times, mut events): (Vec<_>, Vec<_>) = match self.0.readable_events(id).await {
            Err(Error::Damaged(_)) => return Ok(None),
            events => events?.into_iter().unzip(),
        };
        let mut finder = Eraser::new(person, "#");
        events.iter_mut().for_each(|event| M::erase_event(event, &mut finder));
        if finder.texts.is_empty() {
            return Ok(None);
        }
        let create_time = times.first().map(|&time| time.into());
        let record = api::Record { kind: M::KIND.into(), id: id.to_owned(), create_time, ..Default::default() };
        if preview {
            return Ok(Some(api::Record { texts: finder.texts, other_names: finder.other_names, ..record }));
        }
        let alias = person.alias(&events);
        let edit = |events: &mut [M::Event], facts: &mut [M::Fact]| {
            let mut eraser = Eraser::new(person, &alias);
            // Twice, since an event may use a key that only a later one shows to be the person's.
            for _ in 0..2 {
                events.iter_mut().for_each(|event| M::erase_event(event, &mut eraser));
            }
            facts.iter_mut().for_each(|fact| M::erase_fact(fact, &mut eraser));
        };
        match self.0.rewrite(id, edit, |record, changed| M::tell(record, changed, self.0.now())).await {
            Ok(()) => {
                // A history gains no event from it, so the log is where its actor is found.
                tracing::info!(journal = M::NAME, id, actor = actor(), "a person was erased");
                Ok(Some(api::Record { alias, ..record }))
            }
            Err(Error::Damaged(_)) => Ok(Some(api::Record { damaged: true, ..record })),
            // Its retention has just run out.
            Err(Error::NotFound) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn record_id(text: &str) -> Option<String> {
    Uuid::try_parse(text).ok().map(|id| id.to_string())
}

/// In order, each once.
fn chosen(ids: &[String]) -> Result<BTreeSet<String>, Status> {
    if ids.len() > MAX_RECORD_IDS {
        return Err(invalid("record_ids", "BATCH_TOO_LARGE", "record_ids has more than the limit of 1,000 entries"));
    }
    let read = |(index, id): (usize, &String)| {
        let field = format!("record_ids[{index}]");
        record_id(id).ok_or_else(|| invalid(&field, "INVALID_ID", format!("{field} is no id; use those of a preview")))
    };
    ids.iter().enumerate().map(read).collect()
}
