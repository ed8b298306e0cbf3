//! What differs between two states of a league, for people to read: in the history, and before an import.

use std::collections::{BTreeSet, HashMap};

use super::{Bowler, League, Line, Match, OPEN, Season, Side, Week};

const LISTED: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Subject {
    #[default]
    Name,
    Published,
    Archived,
    Rule,
    Team,
    Bowler,
    BowlerTeam,
    Position,
    EnteringAverage,
    Carried,
    BowlerId,
    Week,
    PositionRound,
    StartsPart,
    Match,
    Postponed,
    MatchDate,
    Forfeit,
    Line,
    StartTimeOfDay,
    Minutes,
}

/// Its numbers are 0 where they do not apply.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Difference {
    pub(crate) subject: Subject,
    /// Of a bowler or a rule.
    pub(crate) name: String,
    pub(crate) week: i32,
    pub(crate) lane: i32,
    pub(crate) team: i32,
    pub(crate) place: i32,
    pub(crate) before: String,
    pub(crate) after: String,
}

#[derive(Debug, Default)]
pub(crate) struct Differences {
    pub(crate) first: Vec<Difference>,
    pub(crate) count: i32,
}

/// A thing before and after. It is `None` where it does not exist.
type Both<'a, T> = [Option<&'a T>; 2];
type Bowlers<'a> = [HashMap<&'a str, &'a Bowler>; 2];

fn flag(on: bool) -> String {
    if on { "yes".to_owned() } else { String::new() }
}

fn shown(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Pairs the things that have the same number, in its order, and leaves out those that are equal.
fn changed<'a, T: PartialEq>(lists: [Vec<&'a T>; 2], number: fn(&T) -> i32) -> Vec<(i32, Both<'a, T>)> {
    let numbers = BTreeSet::from_iter(lists.iter().flatten().map(|item| number(item)));
    let both = |wanted| (wanted, lists.each_ref().map(|list| list.iter().copied().find(|item| number(item) == wanted)));
    numbers.into_iter().map(both).filter(|(_, [before, after])| before != after).collect()
}

impl Differences {
    pub(crate) fn between(before: &League, after: &League) -> Self {
        let (mut all, leagues, anywhere) = (Self::default(), [Some(before), Some(after)], Difference::default());
        all.note(Subject::Name, &anywhere, leagues, |league| league.season.name.clone());
        all.note(Subject::Published, &anywhere, leagues, |league| flag(league.published));
        all.note(Subject::Archived, &anywhere, leagues, |league| flag(league.archived));
        all.note(Subject::StartTimeOfDay, &anywhere, leagues, |league| league.hours.written_start());
        all.note(Subject::Minutes, &anywhere, leagues, |league| shown(league.hours.minutes));
        all.seasons([&before.season, &after.season]);
        all
    }

    fn note<T>(&mut self, subject: Subject, at: &Difference, both: Both<T>, text: impl Fn(&T) -> String) {
        let [before, after] = both.map(|thing| thing.map(&text).unwrap_or_default());
        if before != after {
            self.count += 1;
            if self.first.len() < LISTED {
                self.first.push(Difference { subject, before, after, ..at.clone() });
            }
        }
    }

    fn seasons(&mut self, seasons: [&Season; 2]) {
        let [old, new] = seasons;
        for ((name, before), (_, after)) in old.rules.written().into_iter().zip(new.rules.written()) {
            let at = Difference { name: name.to_owned(), ..Difference::default() };
            self.note(Subject::Rule, &at, [Some(&before), Some(&after)], String::clone);
        }
        for (team, both) in changed(seasons.map(|season| season.teams.iter().collect()), |team| team.number) {
            let at = Difference { team, ..Difference::default() };
            self.note(Subject::Team, &at, both, |team| format!("{} {}", team.number, team.name).trim_end().to_owned());
        }
        let bowlers: Bowlers = seasons.map(|season| season.bowlers.iter().map(|it| (it.key.as_str(), it)).collect());
        let gone = old.bowlers.iter().filter(|bowler| bowlers.iter().any(|all| !all.contains_key(&*bowler.key)));
        for bowler in gone.chain(&new.bowlers) {
            self.bowler(bowler, bowlers.each_ref().map(|all| all.get(bowler.key.as_str()).copied()));
        }
        for (week, both) in changed(seasons.map(|season| season.weeks.iter().collect()), |week| week.number) {
            self.week(week, both.map(|week| week.map(|week| &**week)), &bowlers);
        }
    }

    fn bowler(&mut self, bowler: &Bowler, both: Both<Bowler>) {
        let [before, after] = both;
        if before == after {
            return;
        }
        let at = Difference { name: bowler.name.clone(), team: bowler.team, ..Difference::default() };
        self.note(Subject::Bowler, &at, both, |it| it.name.clone());
        if before.and(after).is_some() {
            self.note(Subject::BowlerTeam, &at, both, |it| it.team.to_string());
            self.note(Subject::Position, &at, both, |it| it.position.to_string());
            self.note(Subject::BowlerId, &at, both, |it| shown(it.bowler_id.as_ref()));
        }
        self.note(Subject::EnteringAverage, &at, both, |it| shown(it.entering_average));
        let carried =
            |it: &Bowler| shown((it.carried_games > 0).then(|| format!("{}/{}", it.carried_pins, it.carried_games)));
        self.note(Subject::Carried, &at, both, carried);
    }

    fn week(&mut self, week: i32, both: Both<Week>, bowlers: &Bowlers) {
        let at = Difference { week, ..Difference::default() };
        self.note(Subject::Week, &at, both, |it| format!("{week} {}", shown(it.date)).trim_end().to_owned());
        self.note(Subject::PositionRound, &at, both, |it| flag(it.position_round));
        self.note(Subject::StartsPart, &at, both, |it| flag(it.starts_part));
        let matches = both.map(|week| week.into_iter().flat_map(|week| &week.matches).collect());
        for (lane, both) in changed(matches, |each: &Match| each.lane) {
            let at = Difference { lane, ..at.clone() };
            let team = |side: &Side| if side.team == OPEN { "?".to_owned() } else { side.team.to_string() };
            self.note(Subject::Match, &at, both, |it| Vec::from_iter(it.sides.iter().map(team)).join(" × "));
            self.note(Subject::Postponed, &at, both, |it| flag(it.postponed));
            self.note(Subject::MatchDate, &at, both, |it| shown(it.date));
        }
        for (team, both) in changed(both.map(|week| week.into_iter().flat_map(Week::sides).collect()), |side| side.team)
        {
            self.side(&Difference { team, ..at.clone() }, both, bowlers);
        }
    }

    fn side(&mut self, at: &Difference, both: Both<Side>, bowlers: &Bowlers) {
        self.note(Subject::Forfeit, at, both, |side| flag(side.forfeit));
        let places = both.iter().flatten().map(|side| side.lines.len()).max().unwrap_or(0);
        for (place, index) in (1..).zip(0..places) {
            let lines = both.map(|side| side?.lines.get(index).filter(|&line| *line != Line::default()));
            if let [before, after] = lines
                && before != after
            {
                let [old, new] = bowlers;
                let texts = [before.map(|line| written(line, old)), after.map(|line| written(line, new))];
                let relief = after.or(before).and_then(|line| line.relief);
                let at = Difference { place: relief.map_or(place, |relief| relief.place), ..at.clone() };
                self.note(Subject::Line, &at, texts.each_ref().map(Option::as_ref), String::clone);
            }
        }
    }
}

fn written(line: &Line, bowlers: &HashMap<&str, &Bowler>) -> String {
    let name = bowlers.get(line.bowler.as_str()).map_or("–", |bowler| &bowler.name);
    let games = String::from_iter(line.games.iter().map(|&game| format!(" {}", line.written(game))));
    let skipped = " –".repeat(line.skipped());
    format!("{name}{}:{skipped}{games}", shown(line.typed_average.map(|average| format!(" ({average})"))))
}
