//! Groups, and their combined rankings.

use boliche_journal_grpc::conditions;
use boliche_proto::{
    desk::{events::v1::event, v1::*},
    lane::v1::{Game, Session},
};
use boliche_runtime::{Reply, count};
use futures_util::{StreamExt, TryStreamExt, stream};
use tonic::Code;

use super::{Service, bookings::Noun, seating::Order};
use crate::{
    rules::{Kind, Opening, Plan, ranked},
    wire::{request::booking as request, view},
};

const NOUN: Noun = Noun::Group;
const READS_AT_ONCE: usize = 8;

impl Service {
    pub(super) async fn open_group(&self, asked: OpenGroupRequest) -> Reply<OpenGroupResponse> {
        let conditions = conditions(&asked, &asked.request_id, None)?;
        let (names, demo) = (&request::player_names(&asked.player_names)?, asked.demo);
        let players = if asked.players == 0 { count(names.len()) } else { asked.players };
        let party = request::party(&asked.name, "", "", players)?;
        let wanted = request::lanes_for(&party, asked.lane_count, &asked.lanes)?;
        let purchase = request::purchase(asked.minutes_bought, asked.games_bought)?;
        let bumpers = request::bumpers(&asked.bumper_places, players)?;
        let decide = |now| async move {
            let order = Order { id: "", party: &party, wanted, any_lanes: false, names, purchase, demo };
            let plan = Some(Plan { bumpers, ..self.plan(order, now).await? });
            Ok(event::Kind::Booked(Opening { party, kind: Kind::Group, demo, turns: Vec::new(), plan }.into()))
        };
        let seated = self.seat(NOUN, self.records.create(&conditions, decide)).await?;
        Ok(OpenGroupResponse { group: Some(view::group(&seated)) })
    }

    pub(super) async fn get_group(&self, asked: GetGroupRequest) -> Reply<GetGroupResponse> {
        let group = view::group(&self.booking(NOUN, &asked.group_id).await?);
        let read = |id: String| async move {
            match self.standings(&id).await {
                // One lane's loss should not hide the others.
                Err(status) if matches!(status.code(), Code::NotFound | Code::DataLoss) => Ok(Vec::new()),
                outcome => outcome,
            }
        };
        let players = stream::iter(group.session_ids.clone()).map(read).buffered(READS_AT_ONCE).try_concat().await?;
        let ranking = ranked(players, |player| player.total).into_iter();
        let standings = ranking.map(|(rank, player)| Standing { rank, ..player }).collect();
        Ok(GetGroupResponse { group: Some(group), standings })
    }

    /// Everyone who has a line in any of a party's games, with no ranks.
    async fn standings(&self, session_id: &str) -> Reply<Vec<Standing>> {
        let Session { id, lane, game, players, .. } = self.lanes.latest_session(session_id).await?;
        let Game { number, mut lines, .. } = game.unwrap_or_default();
        for earlier in (1..number).rev() {
            let mut left = self.lanes.game(&id, earlier).await?.lines;
            left.retain(|line| lines.iter().all(|later| later.player_id != line.player_id));
            lines.extend(left);
        }
        let standings = lines.into_iter().map(|line| Standing {
            rank: 0,
            bumpers: players.iter().any(|player| player.id == line.player_id && player.bumpers),
            name: line.name,
            total: line.series_total,
            lane,
            session_id: id.clone(),
            player_id: line.player_id,
        });
        Ok(standings.collect())
    }
}
