//! `MatchService`.

use boliche_journal::{Error as JournalError, Failure, Record};
use boliche_journal_grpc::conditions;
use boliche_runtime::Reply;
use tonic::{Request, Response, Status};

use super::{Service, change::asker};
use crate::{
    api::{match_service_server::MatchService, *},
    decide,
    model::{State, party},
    rules::{Command, Error},
    wire::{match_request, match_view, projection::match_key, status::status},
};

fn sheet(record: &Record<State>) -> Result<Option<MatchSheet>, Status> {
    Ok(Some(match_view::sheet(&record.id, &party(record).map_err(status)?.session).ok_or(Error::NotAMatch)?))
}

#[tonic::async_trait]
impl MatchService for Service {
    async fn open_match(&self, request: Request<OpenMatchRequest>) -> Reply<Response<OpenMatchResponse>> {
        let asked = request.get_ref();
        let opening = match_request::opening(self.lanes, asked)?;
        let known_by = OpenMatchRequest { lane: asked.lane, reference: asked.reference.clone(), ..Default::default() };
        let conditions = conditions(&known_by, &asked.request_id, None)?;
        let created = self.store.create(&conditions, |now| async move {
            let (event, scored) = decide::open(&self.store.model().scorer, opening, &[], now).await?;
            Ok((event.store(""), scored.into()))
        });
        let created = created.await;
        let record = if let Err(Failure::Journal(JournalError::Claimed(_))) = created
            && let Some(open) = self.store.holder(&match_key(&asked.reference)).await.map_err(status)?
        {
            open
        } else {
            self.explained(created).await?
        };
        Ok(Response::new(OpenMatchResponse { sheet: sheet(&record)? }))
    }

    async fn get_match_sheet(&self, request: Request<GetMatchSheetRequest>) -> Reply<Response<GetMatchSheetResponse>> {
        let record = self.latest(&request.get_ref().session_id).await?;
        Ok(Response::new(GetMatchSheetResponse { sheet: sheet(&record)?, revision: record.revision }))
    }

    async fn set_match_terms(&self, request: Request<SetMatchTermsRequest>) -> Reply<Response<SetMatchTermsResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let session =
            self.change(asker, &asked.session_id, Command::SetTerms(match_request::terms(asked)?), "").await?;
        Ok(Response::new(SetMatchTermsResponse { session }))
    }

    async fn set_practice(&self, request: Request<SetPracticeRequest>) -> Reply<Response<SetPracticeResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(asker, &asked.session_id, Command::SetPractice(asked.practice), "").await?;
        Ok(Response::new(SetPracticeResponse { session }))
    }
}
