//! What makes a season possible, and its limits. Within them, no sum can overflow.

use std::{collections::HashSet, fmt::Display, ops::RangeInclusive, sync::Arc};

use boliche_text::is_control;

use super::{Bowler, Line, Match, OPEN, Relief, Rules, SUBSTITUTES, Season, Side, Team, Week};

pub(crate) const MAX_TEAMS: usize = 100;
pub(crate) const MAX_BOWLERS: usize = 2_000;
pub(crate) const MAX_WEEKS: usize = 60;
pub(super) const MAX_GAMES: u8 = 6;
const MAX_TEAM_SIZE: i32 = 8;
const NUMBERS: RangeInclusive<i32> = 1..=999;
const MAX_NAME_CHARS: usize = 40;
const MAX_SEASON_NAME_CHARS: usize = 60;

/// What is wrong, and where.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{field} {problem}")]
pub(crate) struct Fault {
    /// A path such as `sides[0].lines[3].games[1].pins`.
    pub(crate) field: String,
    pub(crate) reason: &'static str,
    /// The rest of a sentence that begins with the field.
    pub(crate) problem: String,
}

type Checked = Result<(), Fault>;

impl Fault {
    pub(crate) fn new(field: &str, reason: &'static str, problem: impl Display) -> Self {
        Self { field: field.to_owned(), reason, problem: problem.to_string() }
    }

    pub(crate) fn within(self, parent: impl Display) -> Self {
        let dot = if self.field.is_empty() { "" } else { "." };
        Self { field: format!("{parent}{dot}{}", self.field), ..self }
    }

    pub(crate) fn unless_at_most(field: &str, reason: &'static str, count: usize, limit: usize) -> Checked {
        require(count <= limit, || Self::new(field, reason, format!("has {count} entries, and the limit is {limit}")))
    }

    pub(super) fn unless_within(field: &str, reason: &'static str, value: i32, range: RangeInclusive<i32>) -> Checked {
        let problem = || format!("must be from {} to {}, not {value}", range.start(), range.end());
        require(range.contains(&value), || Self::new(field, reason, problem()))
    }

    pub(super) fn unless_odd_lane(field: &str, lane: i32) -> Checked {
        Self::unless_within(field, "INVALID_LANE", lane, 1..=9_999)?;
        require(lane % 2 == 1, || {
            Self::new(field, "INVALID_LANE", format!("must be the odd lane of a pair, not {lane}"))
        })
    }
}

fn require(holds: bool, fault: impl FnOnce() -> Fault) -> Checked {
    if holds { Ok(()) } else { Err(fault()) }
}

fn each<'a, T>(field: &str, items: &'a [T], mut check: impl FnMut(&'a T) -> Checked) -> Checked {
    let mut numbered = items.iter().enumerate();
    numbered.try_for_each(|(index, item)| check(item).map_err(|fault| fault.within(format_args!("{field}[{index}]"))))
}

fn text(field: &str, reason: &'static str, text: &str, max_chars: usize) -> Checked {
    let is_plain = text.chars().nth(max_chars).is_none() && !text.chars().any(is_control);
    require(is_plain, || Fault::new(field, reason, format!("must be plain text of at most {max_chars} characters")))
}

fn once(is_new: bool, field: &str, reason: &'static str, value: impl Display) -> Checked {
    require(is_new, || Fault::new(field, reason, format!("is {value}, which comes twice")))
}

impl Season {
    /// This season in order, if it is possible. A fault's path goes by the order in which it came.
    pub(crate) fn checked(mut self) -> Result<Self, Fault> {
        self.check()?;
        self.teams.sort_by_key(|team| team.number);
        self.weeks.sort_by_key(|week| week.number);
        for week in self.weeks.iter_mut().filter(|week| !week.matches.is_sorted_by_key(|each| each.lane)) {
            Arc::make_mut(week).matches.sort_by_key(|each| each.lane);
        }
        Ok(self)
    }

    pub(crate) fn check(&self) -> Checked {
        Self::check_name(&self.name)?;
        self.rules.check().map_err(|fault| fault.within("rules"))?;
        Self::check_size(self.teams.len(), self.bowlers.len(), self.weeks.len())?;
        let (checker, mut teams, mut keys, mut weeks) =
            (self.checker(), HashSet::new(), HashSet::new(), HashSet::new());
        each("teams", &self.teams, |team| {
            team.check().and_then(|()| once(teams.insert(team.number), "number", "INVALID_TEAM", team.number))
        })?;
        each("bowlers", &self.bowlers, |bowler| {
            checker.bowler(bowler)?;
            once(keys.insert(&bowler.key), "key", "INVALID_BOWLER", format_args!("{:?}", bowler.key))
        })?;
        each("weeks", &self.weeks, |week| {
            checker.week(week).and_then(|()| once(weeks.insert(week.number), "number", "INVALID_WEEK", week.number))
        })
    }

    pub(crate) fn check_size(teams: usize, bowlers: usize, weeks: usize) -> Checked {
        Fault::unless_at_most("teams", "TOO_MANY_TEAMS", teams, MAX_TEAMS)?;
        Fault::unless_at_most("bowlers", "TOO_MANY_BOWLERS", bowlers, MAX_BOWLERS)?;
        Fault::unless_at_most("weeks", "TOO_MANY_WEEKS", weeks, MAX_WEEKS)
    }

    pub(crate) fn check_name(name: &str) -> Checked {
        text("name", "INVALID_NAME", name, MAX_SEASON_NAME_CHARS)
    }

    pub(crate) fn checker(&self) -> Checker<'_> {
        let teams = self.teams.iter().map(|team| team.number).collect();
        Checker { rules: &self.rules, teams, keys: self.bowlers.iter().map(|bowler| bowler.key.as_str()).collect() }
    }
}

impl Rules {
    pub(crate) fn check(&self) -> Checked {
        let perfect = self.discipline.perfect_game();
        let ranges = [
            ("team_size", self.team_size, 1..=MAX_TEAM_SIZE),
            ("games", self.games, 1..=MAX_GAMES.into()),
            ("handicap.base", self.handicap.base, 0..=perfect),
            ("handicap.percent", self.handicap.percent, 0..=200),
            ("handicap.cap", self.handicap.cap.unwrap_or(0), 0..=9_999),
            ("entering_games", self.entering_games, 0..=999),
            ("absent_penalty", self.absent_penalty, 0..=perfect),
            ("vacancy_score", self.vacancy_score, 0..=perfect),
            ("forfeit_margin", self.forfeit_margin, 0..=perfect),
        ];
        ranges
            .into_iter()
            .try_for_each(|(field, value, range)| Fault::unless_within(field, "INVALID_RULE", value, range))
    }

    fn check_score(&self, field: &str, reason: &'static str, score: Option<i32>) -> Checked {
        Fault::unless_within(field, reason, score.unwrap_or(0), 0..=self.discipline.perfect_game())
    }
}

impl Team {
    pub(crate) fn check(&self) -> Checked {
        Fault::unless_within("number", "INVALID_TEAM", self.number, NUMBERS)?;
        text("name", "INVALID_NAME", &self.name, MAX_NAME_CHARS)
    }
}

impl Bowler {
    /// All but their team.
    pub(crate) fn check(&self, rules: &Rules) -> Checked {
        // A file's cells lose the spaces and quotes around them, and a key must come back from one as it was.
        let is_bare =
            !self.key.is_empty() && self.key.trim_matches(|c: char| c.is_whitespace() || c == '"') == self.key;
        require(is_bare, || Fault::new("key", "INVALID_BOWLER", "is required, with no spaces or quotes around it"))?;
        text("key", "INVALID_BOWLER", &self.key, MAX_NAME_CHARS)?;
        text("name", "INVALID_NAME", &self.name, MAX_NAME_CHARS)?;
        text("bowler_id", "INVALID_BOWLER", self.bowler_id.as_deref().unwrap_or_default(), MAX_NAME_CHARS)?;
        Fault::unless_within("position", "INVALID_BOWLER", self.position, 0..=99)?;
        rules.check_score("entering_average", "INVALID_AVERAGE", self.entering_average)?;
        Fault::unless_within("carried_games", "INVALID_AVERAGE", self.carried_games, 0..=9_999)?;
        let most_pins = self.carried_games * rules.discipline.perfect_game();
        Fault::unless_within("carried_pins", "INVALID_AVERAGE", self.carried_pins, 0..=most_pins)
    }
}

/// Checks parts against their season.
pub(crate) struct Checker<'a> {
    rules: &'a Rules,
    teams: HashSet<i32>,
    keys: HashSet<&'a str>,
}

impl Checker<'_> {
    pub(super) fn bowler(&self, bowler: &Bowler) -> Checked {
        bowler.check(self.rules)?;
        if bowler.team == SUBSTITUTES { Ok(()) } else { self.team(bowler.team) }
    }

    fn team(&self, team: i32) -> Checked {
        let unknown = || Fault::new("team", "UNKNOWN_TEAM", format!("is {team}, and the season has no such team"));
        require(self.teams.contains(&team), unknown)
    }

    pub(super) fn week(&self, week: &Week) -> Checked {
        Week::check_number("number", week.number)?;
        Fault::unless_at_most("matches", "INVALID_WEEK", week.matches.len(), MAX_TEAMS)?;
        let (mut lanes, mut teams) = (HashSet::new(), HashSet::new());
        each("matches", &week.matches, |entered| {
            self.one_match(entered, week.position_round, &mut teams)?;
            once(lanes.insert(entered.lane), "lane", "INVALID_LANE", entered.lane)
        })
    }

    /// `paired` has the teams of the week's other matches, and gains those of this one.
    pub(super) fn one_match(&self, entered: &Match, position_round: bool, paired: &mut HashSet<i32>) -> Checked {
        Fault::unless_odd_lane("lane", entered.lane)?;
        let sides = || Fault::new("sides", "INVALID_MATCH", "must have two entries, or one for a bye");
        require(matches!(entered.sides.len(), 1 | 2), sides)?;
        each("sides", &entered.sides, |side| {
            if position_round && *side == Side::of(OPEN) {
                return Ok(());
            }
            self.team(side.team)?;
            let twice = || Fault::new("team", "TEAM_TWICE", format!("is {}, which already bowls that week", side.team));
            require(paired.insert(side.team), twice)?;
            let starters = side.lines.iter().filter(|line| line.relief.is_none()).count();
            Fault::unless_at_most("lines", "TOO_MANY_LINES", starters, self.rules.places())?;
            let mut previous = None;
            each("lines", &side.lines, |line| {
                self.relief(line, previous.replace(line), side, starters)?;
                self.line(line)
            })
        })
    }

    fn relief(&self, line: &Line, previous: Option<&Line>, side: &Side, starters: usize) -> Checked {
        let fault = |problem| Fault::new("relief", "INVALID_RELIEF", problem);
        let is_in_order = previous.is_none_or(|previous| previous.relief.is_none() || previous.relief < line.relief);
        require(is_in_order, || fault("is out of order; substitutes follow the starters, by place and game"))?;
        let Some(Relief { place, first_game }) = line.relief else { return Ok(()) };
        Fault::unless_within("relief.place", "INVALID_RELIEF", place, 1..=starters.try_into().unwrap_or(0))?;
        Fault::unless_within("relief.first_game", "INVALID_RELIEF", first_game, 2..=self.rules.games)?;
        let starter = usize::try_from(place - 1).ok().and_then(|index| side.lines.get(index));
        let before = previous.filter(|it| it.relief.is_some_and(|it| it.place == place)).or(starter);
        let has_ended = before.is_none_or(|before| before.skipped() + before.games.len() <= line.skipped());
        require(has_ended, || fault("begins with a game that the line before it in that place has too"))
    }

    fn line(&self, line: &Line) -> Checked {
        let unknown = || Fault::new("bowler", "UNKNOWN_BOWLER", "is the key of no bowler of the season");
        require(line.bowler.is_empty() || self.keys.contains(line.bowler.as_str()), unknown)?;
        self.rules.check_score("average", "INVALID_AVERAGE", line.typed_average)?;
        let room = self.rules.game_count().saturating_sub(line.skipped());
        Fault::unless_at_most("games", "TOO_MANY_SCORES", line.games.len(), room)?;
        each("games", &line.games, |game| self.rules.check_score("pins", "IMPOSSIBLE_SCORE", game.pins()))
    }
}

impl Week {
    pub(crate) fn check_number(field: &str, number: i32) -> Checked {
        Fault::unless_within(field, "INVALID_WEEK", number, NUMBERS)
    }
}
