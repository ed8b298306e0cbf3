//! Sessions and games as replies show them.

use boliche_journal::Record;

use super::{
    match_view,
    scoreboard::{self, ScoreboardStyle},
};
use crate::{
    api,
    model::{self, State, party},
    rules::{Command, Error, GameNumber, LaneNumber, Line, NewPlayer, Player, PlayerId, Step, StepKind, Title},
    scored::ScoredSession,
};

/// A session that is not damaged.
pub(crate) fn whole_session(record: &Record<State>) -> Result<api::Session, boliche_journal::Error> {
    party(record).map(|_| session(record))
}

/// Of a damaged session, the little that is known.
pub(crate) fn session(record: &Record<State>) -> api::Session {
    let known = api::Session {
        id: record.id.clone(),
        revision: record.revision,
        open_time: Some(record.opened.into()),
        close_time: record.closed.map(Into::into),
        ..Default::default()
    };
    let Ok(scored @ ScoredSession { session, .. }) = party(record) else {
        return api::Session { damaged: true, ..known };
    };
    let substitute = |(player, substitute): (PlayerId, &Player)| api::Substitute {
        player_id: player_id(player),
        substitute: Some(substitute.clone().into()),
    };
    let next_undo = next_undo(scored, None);
    api::Session {
        lane: session.lane().get(),
        game: game(scored, session.current_game()).ok(),
        players: session.party().cloned().map(Into::into).collect(),
        discipline: session.discipline.get(),
        layout: scored.layout.clone(),
        handicap_basis: Some(api::HandicapBasis { base: session.basis.base, percent: session.basis.percent }),
        games_bought: session.games_bought,
        demo: session.demo,
        can_undo: next_undo.is_some(),
        can_start_next_game: session.allows(Command::StartNextGame),
        end_time: session.clock.end().map(Into::into),
        clock: Some(session.clock.into()),
        parked: session.parked,
        limited_guests: session.limited_guests,
        no_last_place: session.no_last_place,
        next_undo,
        guests_can_undo: session.allows_guests(Command::Undo),
        guests_can_add_player: session.allows_guests(Command::AddPlayer(NewPlayer::default())),
        substitutes: session.substitutes().map(substitute).collect(),
        previous_session_id: session
            .origin
            .as_ref()
            .map(|origin| origin.resumption.previous.clone())
            .unwrap_or_default(),
        fixture: match_view::summary(scored),
        ..known
    }
}

pub(super) fn next_undo(scored: &ScoredSession, lane: Option<LaneNumber>) -> Option<api::Step> {
    let session = &scored.session;
    let is_allowed = |_: &&Step| session.allows(lane.map_or(Command::Undo, Command::UndoOn));
    let step = session.step_to_undo(lane).filter(is_allowed)?;
    let last_ball = || {
        let frame = scored.card(session.current_game(), step.player)?.frames.get(step.frame.index()?)?;
        frame.balls.last()
    };
    let (kind, ball) = match step.kind {
        StepKind::Ball { .. } => (api::ChangeKind::RollRecorded, last_ball()),
        StepKind::Correction { .. } => (api::ChangeKind::FrameCorrected, None),
        StepKind::HandOver { .. } => (api::ChangeKind::FrameHandedOver, None),
    };
    Some(api::Step {
        kind: kind.into(),
        player_id: player_id(step.player),
        name: session.name(step.player).to_owned(),
        frame: step.frame.get(),
        mark: ball.map(|ball| ball.mark.clone()).unwrap_or_default(),
        pins: ball.map_or(0, |ball| ball.pins),
    })
}

/// `None` if the record is a session's.
pub(crate) fn block(record: &Record<State>) -> Option<api::Block> {
    model::block(record).map(|block| api::Block { note: block.note.clone(), start_time: Some(record.opened.into()) })
}

/// The session or the block that is on a lane, if any.
pub(crate) fn lane(
    holder: Option<&Record<State>>,
) -> Result<(Option<api::Session>, Option<api::Block>), boliche_journal::Error> {
    let block = holder.and_then(block);
    Ok((holder.filter(|_| block.is_none()).map(whole_session).transpose()?, block))
}

pub(crate) fn game(scored: &ScoredSession, number: GameNumber) -> Result<api::Game, Error> {
    let session = &scored.session;
    let (game, is_current) = (session.game(number)?, number == session.current_game());
    let up = session.up().filter(|_| is_current);
    let line = |line: &Line| {
        let (rank, title) =
            game.standing(line).filter(|_| up.is_none() && session.fixture.is_none()).unwrap_or((0, None));
        let title = title.filter(|&title| !(session.no_last_place && title == Title::Loser));
        api::Line {
            rank,
            title: title.map_or(api::Title::Unspecified, Into::into).into(),
            series_total: session.series_total(line.player, number),
            away: is_current && session.is_passed_over(line.player),
            ..bare_line(scored, number, line)
        }
    };
    let mut game = api::Game {
        number: number.get(),
        complete: up.is_none(),
        up_player_id: up.map(|line| player_id(line.player)).unwrap_or_default(),
        scoreboard: String::new(),
        lines: game.lines.iter().map(|each| line(each)).collect(),
    };
    game.scoreboard = scoreboard::write(&game, ScoreboardStyle { points: "pontos", spare_pins: false });
    Ok(game)
}

/// A line without what depends on other lines, or on the game's being current.
pub(super) fn bare_line(scored: &ScoredSession, game: GameNumber, line: &Line) -> api::Line {
    api::Line {
        player_id: player_id(line.player),
        name: scored.session.name(line.player).to_owned(),
        scorecard: scored.card(game, line.player).cloned(),
        handicap: line.handicap,
        total: line.total(),
        no_tap: line.no_tap.get(),
        bowler_id: scored.session.bowler_id(line).to_owned(),
        ..Default::default()
    }
}

pub(super) fn player_id(id: PlayerId) -> String {
    format!("p{id}")
}

impl From<Player> for api::Player {
    fn from(Player { id, name, handicap, no_tap, away, bumpers, bowler_id, entry }: Player) -> Self {
        let entry = entry.map(Into::into);
        Self { id: player_id(id), name, handicap, no_tap: no_tap.get(), away, bumpers, bowler_id, entry }
    }
}

impl From<Title> for api::Title {
    fn from(title: Title) -> Self {
        match title {
            Title::Winner => Self::Winner,
            Title::Perfect => Self::Perfect,
            Title::Loser => Self::Loser,
        }
    }
}
