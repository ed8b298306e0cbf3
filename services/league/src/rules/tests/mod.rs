//! The rules' worked examples, and what must hold of any season.

mod averages;
mod edits;
mod nights;
mod points;
pub(crate) mod properties;
mod schedule;
mod sheets;

use super::*;

/// With teams 1 to 4, and bowlers who have these keys and entering averages.
pub(crate) fn season(team_size: i32, games: i32, bowlers: &[(&str, Option<i32>)]) -> Season {
    let bowler = |&(key, entering_average): &(&str, _)| Bowler {
        key: key.into(),
        name: key.into(),
        entering_average,
        ..Bowler::default()
    };
    Season {
        rules: Rules { team_size, games, ..Rules::default() },
        teams: (1..=4).map(|number| Team { number, name: String::new() }).collect(),
        bowlers: bowlers.iter().map(bowler).collect(),
        ..Season::default()
    }
}

/// Such as `ana 150 i98 a`, `ana=175 150` with a typed average, `- a a` for a vacancy, or `1/3 rui 140` for a substitute in
/// place 1 from game 3.
fn line(text: &str) -> Line {
    let mut words = text.split_whitespace().peekable();
    let relief = words.next_if(|word| word.contains('/')).and_then(|word| word.split_once('/'));
    let relief =
        relief.map(|(place, game)| Relief { place: place.parse().unwrap(), first_game: game.parse().unwrap() });
    let first = words.next().unwrap();
    let (bowler, typed_average) = first.split_once('=').map_or((first, None), |(key, typed)| (key, typed.parse().ok()));
    let score = |word: &str| match word.strip_prefix('i') {
        _ if word == "a" => Score::Absent,
        Some(pins) => Score::Partial(pins.parse().unwrap()),
        None => Score::Bowled(word.parse().unwrap()),
    };
    Line { bowler: bowler.replace('-', ""), typed_average, games: words.map(score).collect(), relief }
}

/// Such as `1: ana 150, bia 160 | 2 forfeit:`.
pub(crate) fn on_lane(lane: i32, text: &str) -> Match {
    let side = |text: &str| {
        let (head, lines) = text.split_once(':').unwrap();
        let lines = lines.split(',').filter(|text| !text.trim().is_empty()).map(line).collect();
        Side {
            team: head.split_whitespace().next().unwrap().parse().unwrap(),
            forfeit: head.contains("forfeit"),
            lines,
        }
    };
    Match { lane, sides: text.split('|').map(side).collect(), ..Match::default() }
}

impl Season {
    /// Adds the next week, with these matches from lane 1 up.
    pub(crate) fn bowl(&mut self, matches: &[&str]) -> &mut Self {
        let week = self.weeks.last().map_or(1, |last| last.number + 1);
        for (lane, text) in (1..).step_by(2).zip(matches) {
            self.record_match(week, on_lane(lane, text)).unwrap();
        }
        self
    }

    /// The first side of the last match.
    fn latest(&self) -> SideResult<'_> {
        self.results(None).matches.pop().unwrap().sides.remove(0)
    }

    /// Won, lost and unearned, for each side of the last match.
    fn points(&self) -> Vec<[f64; 3]> {
        let sides = self.results(None).matches.pop().unwrap().sides;
        sides.iter().map(|side| [side.won, side.lost, side.unearned].map(f64::from)).collect()
    }
}

fn system([team_game, team_series, bowler_game, bowler_series]: [i32; 4]) -> PointSystem {
    let [team_game, team_series, bowler_game, bowler_series] =
        [team_game, team_series, bowler_game, bowler_series].map(Points::whole);
    PointSystem { team_game, team_series, bowler_game, bowler_series }
}
