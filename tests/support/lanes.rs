//! Short ways to bowl.

use boliche_proto::{lane::v1::*, scoring::v1::Ball};
use tonic::Status;

use super::Lanes;

pub(crate) fn players(names: &[&str]) -> Vec<NewPlayer> {
    names.iter().map(|&name| NewPlayer { name: name.into(), ..Default::default() }).collect()
}

pub(crate) fn ball(pins: i32) -> Ball {
    Ball { pins: Some(pins), ..Default::default() }
}

/// Each line's pin counts, by frame.
pub(crate) fn rolls_of(game: &Game) -> Vec<Vec<Vec<i32>>> {
    let frames =
        |line: &Line| line.scorecard.iter().flat_map(|card| &card.frames).map(|frame| frame.rolls.clone()).collect();
    game.lines.iter().map(frames).collect()
}

/// A session, as the latest reply showed it.
pub(crate) struct Party {
    pub(crate) client: Lanes,
    pub(crate) session: Session,
}

/// A method for each RPC that changes a session. It fills in `session_id`, and keeps the reply.
macro_rules! changes {
    ($($method:ident: $request:ident,)*) => {$(
        pub(crate) async fn $method(&mut self, request: $request) -> Result<(), Status> {
            let reply = self.client.$method($request { session_id: self.id(), ..request }).await?;
            self.session = reply.into_inner().session.unwrap();
            Ok(())
        }
    )*};
}

/// Calls `LaneControlService` for a party, and keeps the reply.
macro_rules! control {
    ($server:ident, $party:ident, $method:ident, $request:ident { $($field:ident: $value:expr),* }) => {{
        let request = $request { session_id: $party.id(), $($field: $value,)* ..Default::default() };
        $server.control().$method(request).await.map(|reply| $party.session = reply.into_inner().session.unwrap())
    }};
}

pub(crate) use control;

impl Party {
    pub(crate) async fn open(client: Lanes, lane: i32, names: &[&str], rolls: &[i32]) -> Self {
        let request = OpenSessionRequest { lane, players: players(names), rolls: rolls.into(), ..Default::default() };
        Self::open_with(client, request).await.unwrap()
    }

    pub(crate) async fn open_with(mut client: Lanes, request: OpenSessionRequest) -> Result<Self, Status> {
        let session = client.open_session(request).await?.into_inner().session.unwrap();
        Ok(Self { client, session })
    }

    changes! {
        record_roll: RecordRollRequest,
        undo_roll: UndoRollRequest,
        correct_frame: CorrectFrameRequest,
        add_player: AddPlayerRequest,
        update_player: UpdatePlayerRequest,
        remove_player: RemovePlayerRequest,
        start_next_game: StartNextGameRequest,
        set_games_bought: SetGamesBoughtRequest,
        move_session: MoveSessionRequest,
        close_session: CloseSessionRequest,
    }

    pub(crate) async fn bowl(&mut self, rolls: &[i32]) {
        for &pins in rolls {
            self.record_roll(RecordRollRequest { ball: Some(ball(pins)), ..Default::default() }).await.unwrap();
        }
    }

    /// The session as the server has it now.
    pub(crate) async fn read(&mut self) -> Result<Session, Status> {
        Ok(self.client.get_session(GetSessionRequest { session_id: self.id() }).await?.into_inner().session.unwrap())
    }

    pub(crate) fn id(&self) -> String {
        self.session.id.clone()
    }

    pub(crate) fn game(&self) -> &Game {
        self.session.game.as_ref().unwrap()
    }

    pub(crate) fn player_id(&self, index: usize) -> String {
        self.game().lines[index].player_id.clone()
    }
}
