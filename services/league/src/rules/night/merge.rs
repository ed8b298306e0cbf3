//! Merges what the lanes now say of a side with what the secretary has typed since they last spoke, game by game.

use super::Override;
use crate::rules::{Line, Relief, Score, Side};

/// One game of a place.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cell {
    pub(super) bowler: String,
    pub(super) typed_average: Option<i32>,
    pub(super) score: Option<Score>,
}

/// A cell for each game of the match.
pub(super) type Place = Vec<Cell>;

pub(super) fn places(side: &Side, games: usize) -> Vec<Place> {
    let cell = |place, game| {
        let (index, own_game) = side.holder(place, game)?;
        let Line { bowler, typed_average, games, .. } = side.lines.get(index)?;
        Some(Cell { bowler: bowler.clone(), typed_average: *typed_average, score: games.get(own_game).copied() })
    };
    (0..side.starters()).map(|place| (0..games).filter_map(|game| cell(place, game)).collect()).collect()
}

/// A line has no gaps, so a score that follows one waits until it is filled.
pub(super) fn to_lines(places: &[Place]) -> Vec<Line> {
    let mut lines = Vec::new();
    for (place, cells) in (1..).zip(places) {
        let mut first_game = 1;
        for own in cells.chunk_by(|a, b| (&a.bowler, a.typed_average) == (&b.bowler, b.typed_average)) {
            let Cell { bowler, typed_average, .. } = own.first().cloned().unwrap_or_default();
            let games = own.iter().map_while(|cell| cell.score).collect();
            let relief = (first_game > 1).then_some(Relief { place, first_game });
            lines.push(Line { bowler, typed_average, games, relief });
            first_game += own.iter().map(|_| 1).sum::<i32>();
        }
    }
    lines.sort_by_key(|line| line.relief);
    lines
}

/// What a side counts as having been at its start. An absence that was typed beforehand gives way to a late arrival.
pub(super) fn as_started(side: &Side) -> Side {
    let mut started = side.clone();
    for line in &mut started.lines {
        line.games.truncate(line.games.iter().take_while(|&&game| game == Score::Absent).count());
    }
    started
}

/// Where the place `index` of one line-up is in another: with its starter, or else with whoever replaced them.
pub(super) fn counterpart(own: &[Place], index: usize, other: &[Place]) -> Option<usize> {
    let starter = |places: &[Place], index: usize| Some(places.get(index)?.first()?.bowler.clone());
    let is_in_own = |at: &usize| (0..own.len()).any(|each| starter(own, each) == starter(other, *at));
    let candidates = || [index].into_iter().chain(0..other.len()).filter(|&at| at < other.len());
    let bowler = starter(own, index);
    let by_bowler = |&at: &usize| starter(other, at) == bowler && (at == index || bowler.as_deref() != Some(""));
    candidates().find(by_bowler).or_else(|| candidates().find(|at| !is_in_own(at))).or(candidates().next())
}

/// The lines of `typed`, with all that has changed from `said` to `says`, but where it differs from `said` itself.
pub(super) fn lines(said: &Side, says: &Side, typed: &Side, games: usize) -> Vec<Line> {
    if typed.lines == said.lines {
        return says.lines.clone();
    }
    let [said, says, typed] = [said, says, typed].map(|side| places(side, games));
    let merged = typed.iter().enumerate().map(|(index, own)| {
        let before = counterpart(&typed, index, &said);
        let now = counterpart(&said, before.unwrap_or(index), &says).and_then(|at| says.get(at));
        match before.and_then(|at| said.get(at)).zip(now) {
            Some((before, now)) => place(before, now, own),
            None => own.clone(),
        }
    });
    to_lines(&Vec::from_iter(merged.chain(says.iter().skip(typed.len()).cloned())))
}

fn place(said: &[Cell], says: &[Cell], typed: &[Cell]) -> Place {
    fn pick<T: Clone + PartialEq>(said: &T, says: &T, typed: &T) -> T {
        if typed == said { says.clone() } else { typed.clone() }
    }
    let cell = |((said, says), typed): ((&Cell, &Cell), &Cell)| Cell {
        bowler: pick(&said.bowler, &says.bowler, &typed.bowler),
        // An average was typed for one bowler, and is not their substitute's.
        typed_average: match typed.bowler == said.bowler && says.bowler != said.bowler {
            true => says.typed_average,
            false => pick(&said.typed_average, &says.typed_average, &typed.typed_average),
        },
        score: pick(&said.score, &says.score, &typed.score),
    };
    let mut merged = Vec::from_iter(said.iter().zip(says).zip(typed).map(cell));
    // A game that the lanes take back stays if a typed one follows it, which would otherwise be lost.
    let last_typed =
        said.iter().zip(typed).rposition(|(said, typed)| typed.score.is_some() && typed.score != said.score);
    for (cell, typed) in merged.iter_mut().zip(typed).take(last_typed.unwrap_or(0)) {
        cell.score = cell.score.or(typed.score);
    }
    merged
}

pub(super) fn overrides((said, typed): (&Side, &Side), games: usize) -> Vec<Override> {
    let (team, [said, typed]) = (said.team, [said, typed].map(|side| places(side, games)));
    let mut overrides = Vec::new();
    for (index, cells) in said.iter().enumerate() {
        let own = counterpart(&said, index, &typed).and_then(|at| typed.get(at));
        for ((game, at), cell) in (1..).zip(0..).zip(cells) {
            let own = own.and_then(|own| own.get(at));
            if own.and_then(|own| own.score) != cell.score {
                overrides.push(Override {
                    team,
                    bowler: own.unwrap_or(cell).bowler.clone(),
                    game,
                    on_lanes: cell.score,
                });
            }
        }
    }
    overrides
}
