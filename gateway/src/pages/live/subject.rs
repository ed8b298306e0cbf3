//! What a page can follow, and the watch of the public API that tells when it changes.

use std::time::Duration;

use boliche_proto::{
    boardgame::v1::WatchTableRequest,
    desk::v1::WatchBoardRequest,
    lane::v1::{WatchLaneRequest, WatchSessionRequest},
    league::v1::{Detail, View, WatchLeagueRequest, WatchMatchPointsRequest},
    venue::v1::WatchVenueRequest,
};
use boliche_runtime::{ReplyStream, without_repeats};
use futures_util::{Stream, StreamExt, TryStreamExt, future::ready, stream};
use tokio::time::interval;
use tokio_stream::wrappers::IntervalStream;
use tonic::Status;
use uuid::Uuid;

use crate::{pages::visit::Visit, venue::LatestNotices};

const TICK: Duration = Duration::from_secs(15);

#[derive(Clone, Copy)]
pub(in crate::pages) enum Subject {
    Lane(i32),
    Session(Uuid),
    Table(Uuid),
    League(Uuid),
    /// The points of a league's match, by its week and team.
    Match(Uuid, u16, u16),
    /// The day's best games.
    Best,
    /// The lanes and tables, and whatever else anyone may see of the venue.
    Venue,
    /// The desk service's board, which is for staff.
    Desk,
    /// Time alone, which makes a reservation late and moves the timeline on.
    Clock,
}

impl Subject {
    /// Reads `lane:7`, `session:ID`, `table:ID`, `league:ID`, `match:REFERENCE`, `best`, `venue`, `desk` or `clock`.
    pub(in crate::pages) fn parse(name: &str) -> Option<Self> {
        match name.split_once(':') {
            Some(("lane", number)) => number.parse().ok().map(Self::Lane),
            Some(("session", id)) => id.parse().ok().map(Self::Session),
            Some(("table", id)) => id.parse().ok().map(Self::Table),
            Some(("league", id)) => id.parse().ok().map(Self::League),
            Some(("match", reference)) => {
                let [id, week, team] = reference.split('.').collect::<Vec<_>>()[..] else { return None };
                Some(Self::Match(id.parse().ok()?, week.parse().ok()?, team.parse().ok()?))
            }
            None if name == "best" => Some(Self::Best),
            None if name == "venue" => Some(Self::Venue),
            None if name == "desk" => Some(Self::Desk),
            None if name == "clock" => Some(Self::Clock),
            _ => None,
        }
    }

    /// An item at once, and one for each change.
    pub(super) async fn watch(self, visit: &Visit) -> Result<ReplyStream<()>, Status> {
        let api = visit.api();
        let venue = async |lanes| api.venue().watch_venue(WatchVenueRequest { lanes, omit_players: true }).await;
        Ok(match self {
            Self::Lane(lane) => {
                let states = changes(api.lanes().watch_lane(WatchLaneRequest { lane }).await?.into_inner());
                // The notices never end, so it is for the lane's watch to end both.
                let states = states.map(Some).chain(stream::iter([None]));
                let notices = new_notices(visit.site.notices.clone(), lane).map(|()| Some(Ok(())));
                stream::select(states, notices).scan((), |(), change| ready(change)).boxed()
            }
            Self::Session(id) => {
                let request = WatchSessionRequest { session_id: id.to_string() };
                changes(api.lanes().watch_session(request).await?.into_inner())
            }
            Self::Table(id) => {
                changes(api.board().watch_table(WatchTableRequest { table_id: id.to_string() }).await?.into_inner())
            }
            Self::League(id) => {
                let view = Some(View { detail: Detail::Standings.into(), ..Default::default() });
                changes(
                    api.leagues()
                        .watch_league(WatchLeagueRequest { league_id: id.to_string(), view })
                        .await?
                        .into_inner(),
                )
            }
            Self::Match(id, week, team) => {
                let request = WatchMatchPointsRequest { reference: format!("{id}.{week}.{team}") };
                changes(api.leagues().watch_match_points(request).await?.into_inner())
            }
            Self::Best => {
                // Every venue has a lane 1, so all free lanes make the same small request.
                let states = venue(vec![1]).await?.into_inner();
                let venues = states.map_ok(|state| state.venue.unwrap_or_default());
                changes(without_repeats(venues.map_ok(|venue| (venue.best_games, venue.best_five_pin_games))))
            }
            Self::Venue => changes(venue(Vec::new()).await?.into_inner()),
            Self::Desk => changes(api.desk().watch_board(WatchBoardRequest {}).await?.into_inner()),
            Self::Clock => changes(IntervalStream::new(interval(TICK)).map(Ok)),
        })
    }
}

fn changes<T: 'static>(states: impl Stream<Item = Result<T, Status>> + Send + 'static) -> ReplyStream<()> {
    states.map_ok(drop).boxed()
}

/// An item whenever the house's name or this lane's reservation has changed.
fn new_notices(notices: LatestNotices, lane: i32) -> impl Stream<Item = ()> {
    let (changes, read) = (notices.changes(), move || (notices.house_name(), notices.reserved_from(lane)));
    let mut shown = read();
    changes.filter_map(move |_| ready((std::mem::replace(&mut shown, read()) != shown).then_some(())))
}
