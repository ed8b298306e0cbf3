//! The gRPC face of the leagues. Each method reads its request, asks the rules or the journal, and shows the answer.

mod change;
mod files;
mod follow;
mod leagues;
mod night;
mod reading;
mod season;
mod terms;

use std::sync::Arc;

use boliche_journal::{Current, Record, Store};
use boliche_journal_grpc::record_id;
use boliche_proto::league::v1::{league_service_server::LeagueService, *};
use boliche_runtime::{Caller, Reply, ReplyStream, heavy, serve};
use tokio::task::JoinSet;

use self::terms::Unsent;
use crate::{
    lanes::Lanes,
    model::{Leagues, State},
    rules,
    wire::status::status,
};

/// About what each side, bowler and line take in a message, by which `heavy` judges the work on a stored season.
const ENTRY_BYTES: usize = 32;

/// The service, with what it does unasked.
pub(crate) struct Running {
    service: Arc<Service>,
    _background: JoinSet<()>,
}

struct Service {
    store: Store<Leagues>,
    lanes: Lanes,
    unsent: Unsent,
}

impl Running {
    pub(crate) fn start(store: Store<Leagues>, lanes: Lanes) -> Self {
        let (service, mut background) = (Arc::new(Service { store, lanes, unsent: Unsent::default() }), JoinSet::new());
        background.spawn(service.clone().follow_feed());
        background.spawn(service.clone().send_terms());
        Self { service, _background: background }
    }
}

fn league(record: &Record<State>) -> Reply<&rules::League> {
    record.whole().map(|state| &state.league).map_err(status)
}

/// Does work that grows with a league, and with `more` bytes, where it cannot hold up a ball.
async fn work_on<T: Send + 'static>(
    caller: &Caller,
    record: Current<Leagues>,
    more: usize,
    work: impl FnOnce(&Record<State>) -> Reply<T> + Send + 'static,
) -> Reply<T> {
    let season = &league(&record)?.season;
    let entries = season.bowlers.len() + season.sides().map(|side| 1 + side.lines.len()).sum::<usize>();
    heavy::run(caller, more.saturating_add(entries * ENTRY_BYTES), move || work(&record)).await
}

impl Service {
    async fn get(&self, id: &str) -> Reply<Current<Leagues>> {
        self.store.get(record_id::<Leagues>(id)?).await.map_err(status)
    }
}

serve! {
    impl LeagueService for Running, by |running| running.service;

    type WatchLeagueStream = ReplyStream<WatchLeagueResponse>;
    type WatchMatchPointsStream = ReplyStream<WatchMatchPointsResponse>;
    type WatchDatesStream = ReplyStream<WatchDatesResponse>;

    with_caller {
        get_league(GetLeagueRequest) -> GetLeagueResponse;
        watch_league(WatchLeagueRequest) -> Self::WatchLeagueStream;
        list_leagues(ListLeaguesRequest) -> ListLeaguesResponse;
        get_match_points(GetMatchPointsRequest) -> GetMatchPointsResponse;
        watch_match_points(WatchMatchPointsRequest) -> Self::WatchMatchPointsStream;
    }
    without_caller {
        score_season(ScoreSeasonRequest) -> ScoreSeasonResponse;
        create_league(CreateLeagueRequest) -> CreateLeagueResponse;
        update_league(UpdateLeagueRequest) -> UpdateLeagueResponse;
        start_next_season(StartNextSeasonRequest) -> StartNextSeasonResponse;
        set_team(SetTeamRequest) -> SetTeamResponse;
        remove_team(RemoveTeamRequest) -> RemoveTeamResponse;
        set_bowler(SetBowlerRequest) -> SetBowlerResponse;
        remove_bowler(RemoveBowlerRequest) -> RemoveBowlerResponse;
        merge_bowlers(MergeBowlersRequest) -> MergeBowlersResponse;
        make_schedule(MakeScheduleRequest) -> MakeScheduleResponse;
        skip_date(SkipDateRequest) -> SkipDateResponse;
        set_week(SetWeekRequest) -> SetWeekResponse;
        remove_week(RemoveWeekRequest) -> RemoveWeekResponse;
        record_match(RecordMatchRequest) -> RecordMatchResponse;
        preview_match(PreviewMatchRequest) -> PreviewMatchResponse;
        postpone_match(PostponeMatchRequest) -> PostponeMatchResponse;
        start_match(StartMatchRequest) -> StartMatchResponse;
        start_week(StartWeekRequest) -> StartWeekResponse;
        watch_dates(WatchDatesRequest) -> Self::WatchDatesStream;
        list_changes(ListChangesRequest) -> ListChangesResponse;
        preview_import(PreviewImportRequest) -> PreviewImportResponse;
        import_files(ImportFilesRequest) -> ImportFilesResponse;
        export_file(ExportFileRequest) -> ExportFileResponse;
    }
}
