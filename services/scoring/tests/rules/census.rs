//! Counts every possible game by dynamic programming over the engine's own steps.

use std::collections::HashMap;

use boliche_scoring::{Ball, Discipline, Game, Rules};

/// The number of games for each total.
type Counts = [u64; 301];

/// All that the rest of a game can depend on: how many frames are settled, and the pinfall since.
type Outlook = (usize, Vec<u8>);

fn outlook(game: &Game) -> Outlook {
    let unsettled = game.frames().filter(|frame| frame.score.is_none()).flat_map(|frame| frame.balls);
    (game.frames().filter_map(|frame| frame.score).count(), unsettled.map(|ball| ball.pins).collect())
}

/// The ways to finish `game`, by the points that they add.
fn endings(game: &Game, known: &mut HashMap<Outlook, Counts>) -> Counts {
    if let Some(counts) = known.get(&outlook(game)) {
        return *counts;
    }
    let mut counts = [0; 301];
    counts[0] = game.is_complete().into();
    // One past each end, so that the engine decides which balls are possible.
    for pins in -1..=11 {
        let mut next = game.clone();
        if next.roll(Ball::new(pins)).is_ok() {
            let gained = usize::from(next.total() - game.total());
            counts[gained..].iter_mut().zip(endings(&next, known)).for_each(|(sum, ways)| *sum += ways);
        }
    }
    known.insert(outlook(game), counts);
    counts
}

#[test]
fn ten_pin_has_the_published_number_of_games_for_each_score() {
    let counts = endings(&Game::new(Rules::default()), &mut HashMap::new());
    assert_eq!(counts.iter().sum::<u64>(), 5_726_805_883_325_784_576);
    assert_eq!((counts[77], counts[290], counts[300]), (172_542_309_343_731_946, 11, 1));
    assert_eq!(counts.iter().max(), Some(&counts[77]));
}

/// The most points that any way to finish `game` adds, checked against `max_possible` at every step.
fn best_gain(game: &Game, known: &mut HashMap<Outlook, u16>) -> u16 {
    if let Some(&gain) = known.get(&outlook(game)) {
        return gain;
    }
    let gains = (0..=15).filter_map(|pins| {
        let mut next = game.clone();
        next.roll(Ball::new(pins)).ok()?;
        Some(next.total() - game.total() + best_gain(&next, known))
    });
    let gain = gains.max().unwrap_or(0);
    assert_eq!(game.max_possible(), game.total() + gain, "{} under {:?}", game.text(), game.rules());
    known.insert(outlook(game), gain);
    gain
}

#[test]
fn max_possible_is_the_best_of_all_endings_under_every_rule() {
    // Duckpin is scored as candlepin.
    for rules in crate::all_rules().into_iter().filter(|rules| rules.discipline() != Discipline::Duckpin) {
        let perfect = if rules.discipline() == Discipline::FivePin { 450 } else { 300 };
        assert_eq!(best_gain(&Game::new(rules), &mut HashMap::new()), perfect);
    }
}
