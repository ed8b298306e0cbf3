//! Reads requests. What can be refused without any stored state is refused here.

use std::{collections::BTreeSet, ops::RangeInclusive};

use boliche_proto::scoring::v1::{self as scoring, Discipline};
use boliche_runtime::{check_id, check_name, check_range, check_text, invalid, refusal};
use tonic::{Code, Status};

use super::scale::Scale;
use crate::{
    api,
    rules::{
        self, Ball, GameNumber, Handicap, HandicapBasis, LaneNumber, NewPlayer, NoTap, Opening, PlayerChange, PlayerId,
    },
};

const MAX_REASON_CHARS: usize = 200;
const MAX_LABEL_CHARS: usize = 40;

/// How many lanes the venue has.
#[derive(Clone, Copy)]
pub(crate) struct LaneCount(pub(crate) u16);

pub(crate) struct Selection {
    pub(crate) numbers: BTreeSet<LaneNumber>,
    pub(crate) is_all: bool,
}

impl LaneCount {
    pub(crate) fn check(self, field: &str, lane: i32) -> Result<LaneNumber, Status> {
        let count = self.0;
        match lane {
            0 => Err(invalid(field, "MISSING_LANE", format!("{field} is required; the lanes are 1 to {count}"))),
            1.. if lane <= count.into() => Ok(LaneNumber::new(lane)),
            _ => Err(refusal(
                Code::NotFound,
                "LANE_NOT_FOUND",
                format!("there is no lane {lane}; the lanes are 1 to {count}"),
            )),
        }
    }

    /// `None` for 0.
    pub(crate) fn optional(self, field: &str, lane: i32) -> Result<Option<LaneNumber>, Status> {
        (lane != 0).then(|| self.check(field, lane)).transpose()
    }

    /// The lanes named, or all.
    pub(crate) fn select(self, lanes: &[i32]) -> Result<Selection, Status> {
        let all = (1..=self.0.into()).filter(|_| lanes.is_empty());
        let numbers =
            lanes.iter().copied().chain(all).map(|lane| self.check("lanes", lane)).collect::<Result<_, _>>()?;
        Ok(Selection { numbers, is_all: lanes.is_empty() })
    }

    /// The lane that a ball or an undo is addressed to; `None` if it names only its session.
    pub(crate) fn addressed(self, id: &str, lane: i32, revision: Option<i64>) -> Result<Option<LaneNumber>, Status> {
        match (id, lane, revision) {
            ("", 0, _) => Err(invalid("session_id", "MISSING_ID", "give session_id or lane")),
            ("", _, Some(_)) => Err(invalid(
                "expected_revision",
                "CONFLICTING_FIELDS",
                "revisions count within one session; give its session_id",
            )),
            _ => self.optional("lane", lane),
        }
    }

    pub(crate) fn opening(self, request: &api::OpenSessionRequest) -> Result<Opening, Status> {
        rules::check_party_size(request.players.len())?;
        rules::check_games_bought(request.games_bought, GameNumber::after(0))?;
        rules::check_minutes(request.minutes_bought)?;
        let lane = self.check("lane", request.lane)?;
        let discipline = discipline(request.discipline)?;
        let basis = request.handicap_basis.map(|asked| basis(discipline, asked)).transpose()?.unwrap_or_default();
        let players = request.players.iter().enumerate().map(|(index, player)| {
            let field = format!("players[{index}]");
            let player = new_player(&field, player)?;
            check_handicap(discipline, &format!("{field}."), player.handicap)?;
            Ok(player.admit(PlayerId::after(index), basis))
        });
        let api::OpenSessionRequest { games_bought, minutes_bought, limited_guests, no_last_place, demo, .. } =
            *request;
        let players = players.collect::<Result<_, Status>>()?;
        Ok(Opening {
            lane,
            players,
            discipline,
            basis,
            games_bought,
            minutes_bought,
            limited_guests,
            no_last_place,
            demo,
            balls: Vec::new(),
            fixture: None,
        })
    }
}

pub(super) fn discipline(number: i32) -> Result<rules::Discipline, Status> {
    match Discipline::try_from(number) {
        Ok(Discipline::Unspecified) => Ok(rules::Discipline::new(Discipline::TenPin.into())),
        Ok(discipline) => Ok(rules::Discipline::new(discipline.into())),
        Err(_) => Err(invalid("discipline", "UNKNOWN_DISCIPLINE", "no discipline has that number; use a name")),
    }
}

fn basis(discipline: rules::Discipline, basis: api::HandicapBasis) -> Result<HandicapBasis, Status> {
    let base = within("handicap_basis.base", basis.base, 1..=Scale::of(discipline).perfect_game())?;
    Ok(HandicapBasis { base, percent: within("handicap_basis.percent", basis.percent, 1..=100)? })
}

pub(crate) fn new_player(field: &str, player: &api::NewPlayer) -> Result<NewPlayer, Status> {
    let pins = Some(player.handicap).filter(|&pins| pins != 0);
    Ok(NewPlayer {
        name: check_name(&format!("{field}.name"), &player.name)?,
        handicap: handicap(&format!("{field}."), pins, player.average)?.unwrap_or(Handicap::Pins(0)),
        no_tap: NoTap::new(player.no_tap),
        bumpers: player.bumpers,
        bowler_id: label(&format!("{field}.bowler_id"), &player.bowler_id)?,
    })
}

pub(crate) fn player_change(request: &api::UpdatePlayerRequest) -> Result<PlayerChange, Status> {
    Ok(PlayerChange {
        name: request.name.as_ref().map(|name| check_name("name", name)).transpose()?,
        away: request.away,
        handicap: handicap("", request.handicap, request.average)?,
        no_tap: request.no_tap.map(NoTap::new),
        bumpers: request.bumpers,
        bowler_id: request.bowler_id.as_ref().map(|id| label("bowler_id", id)).transpose()?,
    })
}

/// What another program knows something by. It may be empty.
pub(super) fn label(field: &str, text: &str) -> Result<String, Status> {
    check_text(field, "INVALID_ID", text, MAX_LABEL_CHARS).map(|()| text.to_owned())
}

fn handicap(prefix: &str, pins: Option<i32>, average: Option<i32>) -> Result<Option<Handicap>, Status> {
    Ok(match (pins, average) {
        (None, None) => None,
        (Some(pins), None) => Some(Handicap::Pins(pins)),
        (None, Some(average)) => Some(Handicap::FromAverage(average)),
        _ => {
            return Err(invalid(
                format!("{prefix}average"),
                "CONFLICTING_FIELDS",
                "give a handicap or an average, not both",
            ));
        }
    })
}

/// Its range depends on the discipline, so a running session's is checked once that is loaded.
pub(crate) fn check_handicap(discipline: rules::Discipline, prefix: &str, handicap: Handicap) -> Result<(), Status> {
    let (field, pins) = match handicap {
        Handicap::Pins(pins) => ("handicap", pins),
        Handicap::FromAverage(average) => ("average", average),
    };
    within(&format!("{prefix}{field}"), pins, 0..=Scale::of(discipline).perfect_game()).map(drop)
}

pub(super) fn within(field: &str, value: i32, range: RangeInclusive<i32>) -> Result<i32, Status> {
    check_range(field, "INVALID_HANDICAP", value, range)
}

/// An id that this service never gave is nobody's.
pub(crate) fn player_id(field: &str, id: &str) -> Result<PlayerId, Status> {
    check_id(field, id)?;
    Ok(PlayerId::new(id.strip_prefix('p').and_then(|number| number.parse().ok()).unwrap_or(0)))
}

/// `None` stands for the current game.
pub(crate) fn game(number: i32) -> Option<GameNumber> {
    (number != 0).then_some(GameNumber::new(number))
}

/// No frame has four balls, so those after the fourth cannot change the answer.
pub(crate) fn frame_balls(balls: &[scoring::Ball]) -> Vec<Ball> {
    balls.iter().take(4).cloned().map(Into::into).collect()
}

pub(crate) fn reason(text: &str) -> Result<&str, Status> {
    check_text("reason", "INVALID_REASON", text, MAX_REASON_CHARS).map(|()| text)
}

pub(crate) fn note(text: &str) -> Result<&str, Status> {
    check_text("note", "INVALID_NOTE", text, MAX_REASON_CHARS).map(|()| text)
}

impl From<scoring::Ball> for Ball {
    fn from(scoring::Ball { pins, foul, standing, split, cleared }: scoring::Ball) -> Self {
        Self { pins, foul, standing, split, cleared }
    }
}

impl From<Ball> for scoring::Ball {
    fn from(Ball { pins, foul, standing, split, cleared }: Ball) -> Self {
        Self { pins, foul, standing, split, cleared }
    }
}
