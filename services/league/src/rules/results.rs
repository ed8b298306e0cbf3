//! What a season comes to. It borrows from the season.

use super::{
    AverageSource, Bowler, HighList, Line, Match, Points, Side, Standing, Week, averages::Tally, check::MAX_GAMES,
    standings::Part,
};

pub(crate) struct Results<'a> {
    /// By week and lane.
    pub(crate) matches: Vec<MatchResult<'a>>,
    pub(crate) standings: Vec<Standing>,
    /// Empty unless the season is split.
    pub(crate) parts: Vec<Part>,
    pub(crate) bowlers: Vec<BowlerResult<'a>>,
    /// The week of the sheets, or 0.
    pub(crate) week: i32,
    /// The pairings of the week after it.
    pub(crate) next_matches: Vec<MatchResult<'a>>,
    pub(crate) week_highs: Vec<HighList<'a>>,
    pub(crate) season_highs: Vec<HighList<'a>>,
}

#[derive(Clone)]
pub(crate) struct MatchResult<'a> {
    pub(crate) week: &'a Week,
    pub(crate) entered: &'a Match,
    pub(crate) sides: Vec<SideResult<'a>>,
}

#[derive(Clone)]
pub(crate) struct SideResult<'a> {
    pub(crate) entered: &'a Side,
    /// For an open side, the one that the standings give it.
    pub(crate) team: i32,
    /// That team's place then.
    pub(crate) by_place: Option<i32>,
    pub(crate) lines: Vec<LineResult<'a>>,
    /// What each game gains: its bowlers' handicaps, and the team's own.
    pub(crate) handicaps: [i32; MAX_GAMES as usize],
    /// Of the games that it has finished. A side that forfeits has none.
    pub(crate) scratch_totals: Vec<i32>,
    pub(crate) won: Points,
    pub(crate) lost: Points,
    pub(crate) unearned: Points,
}

#[derive(Clone)]
pub(crate) struct LineResult<'a> {
    pub(crate) line: &'a Line,
    /// Where its bowler is among the season's, unless it is vacant.
    pub(super) bowler: Option<usize>,
    pub(crate) average: i32,
    pub(crate) source: AverageSource,
    pub(crate) handicap: i32,
    /// What an absent game of this line scores.
    pub(crate) absent_score: i32,
    /// The bowler's games before this week.
    pub(crate) earlier: Tally,
    /// Their true average after it.
    pub(crate) new_average: Option<i32>,
    /// Head to head.
    pub(crate) won: Points,
}

pub(crate) struct BowlerResult<'a> {
    pub(crate) bowler: &'a Bowler,
    pub(crate) tally: Tally,
    /// For the next week.
    pub(crate) average: Option<(i32, AverageSource)>,
    pub(crate) handicap: i32,
    /// To raise the true average, and to drop it.
    pub(crate) series_to_move: Option<(i32, i32)>,
    pub(crate) high_game: Option<i32>,
    pub(crate) high_series: Option<i32>,
}

impl SideResult<'_> {
    /// Of the games that it has finished, with handicap.
    pub(crate) fn totals(&self) -> impl Iterator<Item = i32> {
        self.scratch_totals.iter().zip(self.handicaps).map(|(total, handicap)| total + handicap)
    }

    /// The line that has a game of a place, both from 0, and its scratch score if it has one.
    pub(crate) fn at(&self, place: usize, game: usize) -> Option<(&LineResult<'_>, Option<i32>)> {
        let (index, own_game) = self.entered.holder(place, game)?;
        self.lines.get(index).map(|line| (line, line.games().nth(own_game)))
    }

    /// The same for each place.
    pub(crate) fn in_game(&self, game: usize) -> impl Iterator<Item = (&LineResult<'_>, Option<i32>)> {
        (0..).map_while(move |place| self.at(place, game))
    }

    /// A place's scratch scores so far, each with its line.
    pub(super) fn in_place(&self, place: usize) -> impl Iterator<Item = (&LineResult<'_>, i32)> {
        (0..).map_while(move |game| self.at(place, game).and_then(|(line, pins)| Some((line, pins?))))
    }
}
