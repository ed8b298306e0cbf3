//! Averages, and what a line of games comes to.

use super::{Line, LineResult, Points, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AverageSource {
    Typed,
    Entering,
    EarlierWeeks,
    OwnGames,
    VacancyScore,
}

/// Some bowled games, summed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) pins: i32,
    pub(crate) games: i32,
}

/// What a bowler brings to a week.
#[derive(Clone, Copy, Default)]
pub(super) struct Form {
    pub(super) entering_average: Option<i32>,
    pub(super) tally: Tally,
}

impl Tally {
    pub(super) fn of(line: &Line) -> Self {
        Self::default().with(line)
    }

    pub(super) fn with(self, line: &Line) -> Self {
        line.bowled().fold(self, |sum, pins| Self { pins: sum.pins + pins, games: sum.games + 1 })
    }

    /// The true average.
    pub(crate) fn average(self) -> Option<i32> {
        self.pins.checked_div(self.games)
    }

    /// The least series of `n` games that raises the average, and the greatest that drops it.
    pub(super) fn series_to_move(self, n: i32) -> Option<(i32, i32)> {
        let (average, games) = (self.average()?, self.games + n);
        Some(((average + 1) * games - self.pins, average * games - self.pins - 1))
    }
}

impl Form {
    /// The average for the next line, unless one is typed on it.
    pub(super) fn average(self, rules: &Rules) -> Option<(i32, AverageSource)> {
        let entering = self.entering_average.filter(|_| self.tally.games < rules.entering_games.max(1));
        let entering = entering.map(|average| (average, AverageSource::Entering));
        entering.or_else(|| Some((self.tally.average()?, AverageSource::EarlierWeeks)))
    }
}

/// `bowler` is an index into `forms`.
pub(super) fn score_line<'a>(rules: &Rules, line: &'a Line, bowler: Option<usize>, forms: &[Form]) -> LineResult<'a> {
    let form = bowler.and_then(|index| forms.get(index)).copied().unwrap_or_default();
    let (average, source) = (line.typed_average.map(|average| (average, AverageSource::Typed)))
        .or_else(|| form.average(rules))
        .or_else(|| Some((Tally::of(line).average()?, AverageSource::OwnGames)))
        .unwrap_or((rules.vacancy_score, AverageSource::VacancyScore));
    let absent_score =
        if line.bowler.is_empty() { rules.vacancy_score } else { (average - rules.absent_penalty).max(0) };
    LineResult {
        line,
        bowler,
        average,
        source,
        handicap: rules.handicap.of_bowler(average),
        absent_score,
        earlier: form.tally,
        new_average: None,
        won: Points::default(),
    }
}

impl LineResult<'_> {
    /// Without handicap, and with the absent ones filled in.
    pub(crate) fn games(&self) -> impl Iterator<Item = i32> {
        self.line.games.iter().map(|game| game.pins().unwrap_or(self.absent_score))
    }
}
