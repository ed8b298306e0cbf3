//! Sessions and games as replies show them.

use boliche_journal::Record;
use boliche_proto::lane::v1 as api;

use super::scoreboard::{ScoreboardStyle, scoreboard};
use crate::{
    evening::{Cards, Evening},
    rules::{Error, Line, Player, PlayerId, Session, Title},
};

pub(crate) fn session(record: &Record<Evening>) -> api::Session {
    let Evening { session, cards } = &record.state;
    api::Session {
        id: record.id.clone(),
        lane: session.lane,
        revision: record.revision,
        game: game(session, 0, cards).ok(),
        players: session.party().cloned().map(Into::into).collect(),
        discipline: session.discipline,
        handicap_basis: Some(api::HandicapBasis { base: session.basis.base, percent: session.basis.percent }),
        games_bought: session.games_bought,
        open_time: Some(record.opened.into()),
        close_time: record.closed.map(Into::into),
        demo: session.demo,
        can_undo: !session.closed && session.undo().is_ok(),
        can_start_next_game: !session.closed && session.start_next_game().is_ok(),
        damaged: false,
    }
}

pub(crate) fn game(session: &Session, number: i32, cards: &Cards) -> Result<api::Game, Error> {
    let (number, game) = session.game(number)?;
    let is_current = number == session.game_number();
    let up = session.up().filter(|_| is_current);
    let line = |line: &Line| {
        let (rank, title) = game.standing(line).filter(|_| up.is_none()).unwrap_or((0, None));
        api::Line {
            player_id: player_id(line.player),
            name: session.name(line.player).to_owned(),
            scorecard: cards.get(&line.player).map(|card| card.as_ref().clone()),
            rank,
            title: title.map_or(api::Title::Unspecified, Into::into).into(),
            handicap: line.handicap,
            total: line.total(),
            series_total: session.series_total(line.player, number),
            no_tap: line.no_tap,
            away: is_current && session.is_passed_over(line.player),
        }
    };
    let mut game = api::Game {
        number,
        complete: up.is_none(),
        up_player_id: up.map(|line| player_id(line.player)).unwrap_or_default(),
        scoreboard: String::new(),
        lines: game.lines.iter().map(|each| line(each)).collect(),
    };
    game.scoreboard = scoreboard(&game, ScoreboardStyle { points: "pontos", spare_pins: false });
    Ok(game)
}

pub(super) fn player_id(id: PlayerId) -> String {
    format!("p{id}")
}

impl From<Player> for api::Player {
    fn from(Player { id, name, handicap, no_tap, away }: Player) -> Self {
        Self { id: player_id(id), name, handicap, no_tap, away }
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
