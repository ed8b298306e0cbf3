//! How the points of a match are won.

use std::{
    cmp::Ordering,
    iter::Sum,
    ops::{Add, AddAssign, Mul},
};

use super::{MatchResult, Rules, SideResult};

/// In thousandths, so that half of any that a league may choose is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(pub(crate) i32);

/// How one point was decided, for one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Award {
    /// From 1, or `None` for the series.
    pub(crate) game: Option<i32>,
    /// From 1, or `None` for the team.
    pub(crate) place: Option<i32>,
    pub(crate) score: i32,
    pub(crate) against: i32,
    pub(crate) outcome: Outcome,
    on_offer: Points,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    Won,
    Tied,
    Lost,
    Earned,
    Unearned,
}

impl Points {
    pub(crate) const RANGE: &str = "from 0 to 100, with at most two decimals";

    pub(super) const fn whole(points: i32) -> Self {
        Self(points * 1_000)
    }

    /// `None` unless it is in [`RANGE`](Self::RANGE).
    pub(crate) fn new(points: f64) -> Option<Self> {
        let hundredths = (points * 100.0).round();
        #[expect(clippy::cast_possible_truncation, reason = "it is whole, and its range is checked")]
        ((0.0..=10_000.0).contains(&hundredths) && (points * 100.0 - hundredths).abs() < 1e-6)
            .then(|| Self(hundredths as i32 * 10))
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        Self::from(points.0) / 1_000.0
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<i32> for Points {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}

impl Award {
    pub(crate) fn won(&self) -> Points {
        match self.outcome {
            Outcome::Won | Outcome::Earned => self.on_offer,
            Outcome::Tied => Points(self.on_offer.0 / 2),
            Outcome::Lost | Outcome::Unearned => Points::default(),
        }
    }

    fn lost(&self) -> Points {
        Points(self.on_offer.0 - self.won().0)
    }
}

impl MatchResult<'_> {
    /// Each point that has been decided for the side at `index`.
    pub(crate) fn awards(&self, rules: &Rules, index: usize) -> Vec<Award> {
        let mut awards = Vec::new();
        self.decide(rules, index, &mut awards);
        awards
    }

    fn decide(&self, rules: &Rules, index: usize, awards: &mut Vec<Award>) {
        let Some(side) = self.sides.get(index).filter(|side| !side.entered.forfeit) else { return };
        let opponent = self.sides.get(index ^ 1).filter(|opponent| !opponent.entered.forfeit);
        let finished = side.scratch_totals.len().min(opponent.map_or(usize::MAX, |it| it.scratch_totals.len()));
        let mut contest = Contest { rules, finished, is_opposed: opponent.is_some(), awards };
        let target = |average| average - rules.forfeit_margin;
        let has_bowler_points = rules.points.bowler_game + rules.points.bowler_series != Points::default();
        let places = (1..).zip(0..if has_bowler_points { rules.places() } else { 0 });
        match opponent {
            Some(opponent) => {
                contest.decide(None, side.totals().zip(opponent.totals()));
                for (place, index) in places {
                    let games = side.in_place(index).zip(opponent.in_place(index));
                    contest.decide(
                        Some(place),
                        games.map(|((own, a), (other, b))| (a + own.handicap, b + other.handicap)),
                    );
                }
            }
            None => {
                let sum = |game| side.in_game(game).map(|(line, _)| target(line.average)).sum();
                contest.decide(None, side.scratch_totals.iter().copied().zip((0..).map(sum)));
                for (place, index) in places {
                    contest.decide(Some(place), side.in_place(index).map(|(line, game)| (game, target(line.average))));
                }
            }
        }
    }

    pub(super) fn give_points(&mut self, rules: &Rules) {
        let mut awards = Vec::with_capacity((rules.places() + 1) * (rules.game_count() + 1));
        for index in 0..self.sides.len() {
            awards.clear();
            self.decide(rules, index, &mut awards);
            let Some(side) = self.sides.get_mut(index) else { continue };
            // A place's series goes to its starter.
            let index = |number: i32| usize::try_from(number - 1).ok();
            for award in &awards {
                let holder = || side.entered.holder(index(award.place?)?, index(award.game.unwrap_or(1))?);
                if let Some(line) = holder().and_then(|(index, _)| side.lines.get_mut(index)) {
                    line.won += award.won();
                }
            }
            side.won = awards.iter().map(Award::won).sum();
            side.lost = if side.entered.forfeit { rules.on_offer() } else { awards.iter().map(Award::lost).sum() };
            side.unearned = awards.iter().filter(|award| award.outcome == Outcome::Unearned).map(Award::lost).sum();
        }
    }

    pub(crate) fn is_finished(&self, rules: &Rules) -> bool {
        self.sides
            .iter()
            .all(|side: &SideResult| side.entered.forfeit || side.scratch_totals.len() == rules.game_count())
    }
}

struct Contest<'a> {
    rules: &'a Rules,
    /// The games whose points can be given.
    finished: usize,
    is_opposed: bool,
    awards: &'a mut Vec<Award>,
}

impl Contest<'_> {
    /// The games and the series of the team, or of one place. Each game is a score and what it is up against.
    fn decide(&mut self, place: Option<i32>, games: impl Iterator<Item = (i32, i32)>) {
        let points = self.rules.points;
        let (for_game, for_series) = match place {
            None => (points.team_game, points.team_series),
            Some(_) => (points.bowler_game, points.bowler_series),
        };
        let mut series = (0, 0);
        for (game, (score, against)) in (1..).zip(games.take(self.finished)) {
            series = (series.0 + score, series.1 + against);
            self.award(Some(game), place, (score, against), for_game);
        }
        if self.finished == self.rules.game_count() {
            self.award(None, place, series, for_series);
        }
    }

    fn award(&mut self, game: Option<i32>, place: Option<i32>, (score, against): (i32, i32), on_offer: Points) {
        let outcome = match (self.is_opposed, score.cmp(&against)) {
            (true, Ordering::Greater) => Outcome::Won,
            (true, Ordering::Equal) => Outcome::Tied,
            (true, Ordering::Less) => Outcome::Lost,
            (false, Ordering::Less) => Outcome::Unearned,
            (false, _) => Outcome::Earned,
        };
        if on_offer != Points::default() {
            self.awards.push(Award { game, place, score, against, outcome, on_offer });
        }
    }
}
