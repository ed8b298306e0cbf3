//! What a league chooses about how it is scored.

use super::Points;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    pub(crate) discipline: Discipline,
    pub(crate) team_size: i32,
    pub(crate) games: i32,
    pub(crate) handicap: Handicap,
    pub(crate) entering_games: i32,
    pub(crate) absent_penalty: i32,
    pub(crate) vacancy_score: i32,
    pub(crate) forfeit_margin: i32,
    pub(crate) points: PointSystem,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Handicap {
    pub(crate) base: i32,
    pub(crate) percent: i32,
    pub(crate) cap: Option<i32>,
    pub(crate) negative: bool,
    pub(crate) by_team: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PointSystem {
    pub(crate) team_game: Points,
    pub(crate) team_series: Points,
    pub(crate) bowler_game: Points,
    pub(crate) bowler_series: Points,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Discipline {
    TenPin,
    CurrentFrame,
    Candlepin,
    Duckpin,
    FivePin,
}

/// One rule, for whatever treats them all alike.
pub(crate) enum Setting<'a> {
    Discipline(&'a mut Discipline),
    Number(&'a mut i32),
    Limit(&'a mut Option<i32>),
    Flag(&'a mut bool),
    Points(&'a mut Points),
}

impl Default for Rules {
    fn default() -> Self {
        let (one, none) = (Points::whole(1), Points::default());
        Self {
            discipline: Discipline::TenPin,
            team_size: 4,
            games: 3,
            handicap: Handicap { base: 220, percent: 90, cap: None, negative: false, by_team: false },
            entering_games: 9,
            absent_penalty: 10,
            vacancy_score: 120,
            forfeit_margin: 10,
            points: PointSystem { team_game: one, team_series: one, bowler_game: none, bowler_series: none },
        }
    }
}

impl Rules {
    pub(crate) fn places(&self) -> usize {
        self.team_size.try_into().unwrap_or_default()
    }

    pub(crate) fn game_count(&self) -> usize {
        self.games.try_into().unwrap_or_default()
    }

    /// What one match is worth.
    pub(crate) fn on_offer(&self) -> Points {
        let PointSystem { team_game, team_series, bowler_game, bowler_series } = self.points;
        team_game * self.games + team_series + (bowler_game * self.games + bowler_series) * self.team_size
    }

    /// Each rule under the name that files and histories give it.
    pub(crate) fn settings(&mut self) -> [(&'static str, Setting<'_>); 16] {
        [
            ("discipline", Setting::Discipline(&mut self.discipline)),
            ("team size", Setting::Number(&mut self.team_size)),
            ("games", Setting::Number(&mut self.games)),
            ("handicap base", Setting::Number(&mut self.handicap.base)),
            ("handicap percent", Setting::Number(&mut self.handicap.percent)),
            ("handicap cap", Setting::Limit(&mut self.handicap.cap)),
            ("negative handicap", Setting::Flag(&mut self.handicap.negative)),
            ("team handicap", Setting::Flag(&mut self.handicap.by_team)),
            ("entering games", Setting::Number(&mut self.entering_games)),
            ("absent penalty", Setting::Number(&mut self.absent_penalty)),
            ("vacancy score", Setting::Number(&mut self.vacancy_score)),
            ("forfeit margin", Setting::Number(&mut self.forfeit_margin)),
            ("team game points", Setting::Points(&mut self.points.team_game)),
            ("team series points", Setting::Points(&mut self.points.team_series)),
            ("bowler game points", Setting::Points(&mut self.points.bowler_game)),
            ("bowler series points", Setting::Points(&mut self.points.bowler_series)),
        ]
    }

    /// The same, with each value as text.
    pub(crate) fn written(mut self) -> [(&'static str, String); 16] {
        self.settings().map(|(name, setting)| {
            let value = match setting {
                Setting::Discipline(discipline) => discipline.name().to_owned(),
                Setting::Number(number) | Setting::Limit(Some(number)) => number.to_string(),
                Setting::Flag(true) => "yes".to_owned(),
                Setting::Limit(None) | Setting::Flag(false) => String::new(),
                Setting::Points(points) => f64::from(*points).to_string(),
            };
            (name, value)
        })
    }
}

impl Handicap {
    /// What a bowler with this average gets.
    pub(super) fn of_bowler(&self, average: i32) -> i32 {
        match self.base - average {
            _ if self.by_team => 0,
            ..0 if !self.negative => 0,
            gap => self.share_of(gap),
        }
    }

    /// What a side gets under `by_team`, by the two sums of averages.
    pub(super) fn of_team(&self, own: i32, opponent: i32) -> i32 {
        self.share_of((opponent - own).max(0))
    }

    fn share_of(&self, gap: i32) -> i32 {
        (gap * self.percent / 100).min(self.cap.unwrap_or(i32::MAX))
    }
}

impl Discipline {
    pub(crate) const ALL: [Self; 5] = [Self::TenPin, Self::CurrentFrame, Self::Candlepin, Self::Duckpin, Self::FivePin];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::TenPin => "ten-pin",
            Self::CurrentFrame => "current-frame",
            Self::Candlepin => "candlepin",
            Self::Duckpin => "duckpin",
            Self::FivePin => "five-pin",
        }
    }

    pub(crate) fn perfect_game(self) -> i32 {
        match self {
            Self::TenPin | Self::CurrentFrame | Self::Candlepin | Self::Duckpin => 300,
            Self::FivePin => 450,
        }
    }
}
