//! All that is stored of a league.

use std::{collections::BTreeMap, fmt, sync::Arc};

use jiff::civil::Date;

use super::{Hours, Night, NightKey, Rules};

/// The team of a bowler who is on no roster.
pub(crate) const SUBSTITUTES: i32 = 0;
/// The team of a side that the standings will fill.
pub(crate) const OPEN: i32 = 0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct League {
    pub(crate) season: Season,
    pub(crate) published: bool,
    pub(crate) archived: bool,
    pub(crate) hours: Hours,
    pub(crate) demo: bool,
}

/// Once [`checked`](Self::checked), its teams and weeks are in order of number, and its matches in order of lane.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Season {
    pub(crate) name: String,
    pub(crate) rules: Rules,
    pub(crate) teams: Vec<Team>,
    pub(crate) bowlers: Vec<Bowler>,
    /// Shared, so that a change copies only the weeks that it touches.
    pub(crate) weeks: Vec<Arc<Week>>,
    /// Apart from the weeks, so that no edit or import has to carry them along.
    pub(crate) nights: BTreeMap<NightKey, Arc<Night>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Team {
    pub(crate) number: i32,
    pub(crate) name: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bowler {
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) team: i32,
    /// From 1, or 0 to come last.
    pub(crate) position: i32,
    pub(crate) entering_average: Option<i32>,
    pub(crate) carried_pins: i32,
    pub(crate) carried_games: i32,
    pub(crate) bowler_id: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Week {
    pub(crate) number: i32,
    pub(crate) date: Option<Date>,
    pub(crate) position_round: bool,
    pub(crate) starts_part: bool,
    pub(crate) matches: Vec<Match>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Match {
    /// The odd one of its pair.
    pub(crate) lane: i32,
    pub(crate) sides: Vec<Side>,
    pub(crate) postponed: bool,
    /// If it is not its week's.
    pub(crate) date: Option<Date>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Side {
    pub(crate) team: i32,
    pub(crate) forfeit: bool,
    pub(crate) lines: Vec<Line>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    /// A key, or empty for a vacancy.
    pub(crate) bowler: String,
    pub(crate) typed_average: Option<i32>,
    /// From its first game on.
    pub(crate) games: Vec<Score>,
    pub(crate) relief: Option<Relief>,
}

/// Where and when a substitute comes in during a match. Such lines follow the starters', in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Relief {
    /// From 1.
    pub(crate) place: i32,
    /// From 2.
    pub(crate) first_game: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    Bowled(i32),
    Absent,
    Partial(i32),
}

impl Season {
    pub(crate) fn team(&self, number: i32) -> Option<&Team> {
        self.teams.iter().find(|team| team.number == number)
    }

    pub(crate) fn bowler(&self, key: &str) -> Option<&Bowler> {
        self.bowlers.iter().find(|bowler| bowler.key == key)
    }

    pub(crate) fn week(&self, number: i32) -> Option<&Week> {
        self.weeks.iter().find(|week| week.number == number).map(Arc::as_ref)
    }

    /// A team's bowlers, in order.
    pub(crate) fn roster(&self, team: i32) -> Vec<&Bowler> {
        let mut roster = Vec::from_iter(self.bowlers.iter().filter(|bowler| bowler.team == team));
        roster.sort_by_key(|bowler| (bowler.position == 0, bowler.position));
        roster
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = &Side> {
        self.weeks.iter().flat_map(|week| week.sides())
    }
}

impl Week {
    pub(crate) fn on_lane(&self, lane: i32) -> Option<&Match> {
        self.matches.iter().find(|each| each.lane == lane)
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = &Side> {
        self.matches.iter().flat_map(|each| &each.sides)
    }

    pub(crate) fn has_scores(&self) -> bool {
        self.matches.iter().any(Match::has_scores)
    }

    /// Its date and flags, with no matches.
    pub(crate) fn heading(&self) -> Self {
        Self { matches: Vec::new(), ..*self }
    }
}

impl Match {
    pub(crate) fn has_scores(&self) -> bool {
        self.sides.iter().any(Side::has_scores)
    }

    pub(crate) fn has_games(&self) -> bool {
        self.sides.iter().any(Side::has_games)
    }
}

impl Side {
    pub(crate) fn of(team: i32) -> Self {
        Self { team, ..Self::default() }
    }

    pub(crate) fn has_scores(&self) -> bool {
        self.forfeit || self.has_games()
    }

    pub(crate) fn has_games(&self) -> bool {
        self.lines.iter().any(|line| !line.games.is_empty())
    }

    /// How many places have a line.
    pub(crate) fn starters(&self) -> usize {
        self.lines.partition_point(|line| line.relief.is_none())
    }

    /// Which line has a game of a place, and which of its own games that is. All count from 0.
    pub(crate) fn holder(&self, place: usize, game: usize) -> Option<(usize, usize)> {
        let reliefs = self.lines.iter().enumerate().rev().map_while(|(index, line)| Some((index, line.relief?)));
        let mut own = reliefs.filter(|(_, relief)| usize::try_from(relief.place - 1) == Ok(place));
        let relieved =
            own.find_map(|(index, it)| Some((index, game.checked_sub((it.first_game - 1).try_into().ok()?)?)));
        relieved.or_else(|| self.lines.get(place).filter(|line| line.relief.is_none()).map(|_| (place, game)))
    }
}

impl Line {
    /// The games of the match that come before its own.
    pub(crate) fn skipped(&self) -> usize {
        self.relief.and_then(|relief| usize::try_from(relief.first_game - 1).ok()).unwrap_or(0)
    }

    /// The games that count in an average.
    pub(crate) fn bowled(&self) -> impl Iterator<Item = i32> {
        self.games.iter().filter_map(|game| if let Score::Bowled(pins) = game { Some(*pins) } else { None })
    }

    /// A game as a secretary writes it.
    pub(crate) fn written(&self, game: Score) -> impl fmt::Display {
        fmt::from_fn(move |f| match game {
            Score::Bowled(pins) => write!(f, "{pins}"),
            Score::Partial(pins) => write!(f, "i{pins}"),
            Score::Absent => f.write_str(if self.bowler.is_empty() { "v" } else { "a" }),
        })
    }
}

impl Score {
    /// `None` for an absent game, whose pins are worked out.
    pub(crate) fn pins(self) -> Option<i32> {
        match self {
            Self::Bowled(pins) | Self::Partial(pins) => Some(pins),
            Self::Absent => None,
        }
    }
}

/// Puts `item` in place of the one with its key, or else among the others in order of key.
pub(super) fn put<T>(sorted: &mut Vec<T>, item: T, key: impl Fn(&T) -> i32) {
    let (from, to) =
        (sorted.partition_point(|each| key(each) < key(&item)), sorted.partition_point(|each| key(each) <= key(&item)));
    sorted.splice(from..to, [item]);
}
