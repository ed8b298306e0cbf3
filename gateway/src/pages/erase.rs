//! The page on which staff erase a person. Its forms are posted to the page itself, which keeps the name out of every
//! address, and lets the call take longer than a script would wait.

use std::time::{Duration, Instant};

use askama::Template;
use axum::Form;
use boliche_proto::erasure::v1::{ErasePersonRequest, ErasePersonResponse, Record, RecordKind};
use tonic::{Code, Request, Status};
use uuid::Uuid;

use super::visit::{Page, Visit, render};

/// Within the time that a request for a page may take.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A search stops at whichever comes first, and offers to go on.
const SEARCH_TIME: Duration = Duration::from_secs(20);
const SEARCH_RECORDS: usize = 100;

#[derive(Template)]
#[template(path = "erase.html")]
struct Erase {
    visit: Visit,
    asked: ErasePersonRequest,
    step: Step,
}

enum Step {
    Blank,
    Found(ErasePersonResponse),
    Erased(Vec<Record>),
    Refused(String),
    /// Part of it may be done, so the same form is offered again.
    CutShort,
}

pub(super) async fn page(visit: Visit) -> Page {
    visit.require_staff()?;
    render(&Erase { visit, asked: ErasePersonRequest::default(), step: Step::Blank })
}

pub(super) async fn submit(visit: Visit, Form(fields): Form<Vec<(String, String)>>) -> Page {
    visit.require_staff()?;
    let (t, asked) = (visit.lang, request(fields));
    // To the API, no records would mean all.
    if !asked.preview && asked.record_ids.is_empty() {
        return render(&Erase { visit, asked, step: Step::Refused(t.erase_none_chosen()) });
    }
    let step = match call(&visit, asked.clone()).await {
        Ok(found) if asked.preview => Step::Found(found),
        Ok(erased) => return render(&Erase { visit, asked: Default::default(), step: Step::Erased(erased.records) }),
        Err(status) if status.code() == Code::InvalidArgument => Step::Refused(t.erase_needs_person()),
        Err(_) if asked.preview => Step::Refused(format!("{}.", t.unavailable())),
        Err(_) => Step::CutShort,
    };
    render(&Erase { visit, asked, step })
}

fn request(fields: Vec<(String, String)>) -> ErasePersonRequest {
    let mut asked = ErasePersonRequest { preview: true, request_id: Uuid::new_v4().to_string(), ..Default::default() };
    for (field, value) in fields {
        match field.as_str() {
            "name" => asked.name = value,
            "phone" => asked.phone = value,
            "record" => asked.record_ids.push(value),
            "page" => asked.page_token = value,
            "erase" => (asked.preview, asked.request_id) = (false, value),
            _ => {}
        }
    }
    asked
}

/// Goes through the pages: all of an erasure, and as many of a search as one screen should have.
async fn call(visit: &Visit, mut asked: ErasePersonRequest) -> Result<ErasePersonResponse, Status> {
    let (began, mut records) = (Instant::now(), Vec::new());
    loop {
        let mut request = Request::new(asked.clone());
        request.set_timeout(TIMEOUT.saturating_sub(began.elapsed()));
        let page = visit.api().erasures().erase_person(request).await?.into_inner();
        records.extend(page.records);
        let is_enough = asked.preview && (records.len() >= SEARCH_RECORDS || began.elapsed() >= SEARCH_TIME);
        if is_enough || page.next_page_token.is_empty() {
            return Ok(ErasePersonResponse { records, ..page });
        }
        asked.page_token = page.next_page_token;
    }
}

impl Erase {
    fn kind(&self, record: &Record) -> String {
        let t = self.visit.lang;
        match record.kind() {
            RecordKind::Session | RecordKind::Unspecified => t.erase_session(),
            RecordKind::Table => t.erase_table(),
            RecordKind::Booking => t.erase_booking(),
            RecordKind::League => t.league(),
            RecordKind::Bowler => t.erase_bowler(),
        }
    }
}
