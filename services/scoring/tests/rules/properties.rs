//! What holds for any input.

use boliche_scoring::{Ball, Discipline, Game, Mark, Pins, Rules};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{select, subsequence},
    test_runner::RngSeed,
};

use crate::all_rules;

/// Mostly possible balls, with the extremes that make strikes, spares and third-ball tens.
fn ball() -> impl Strategy<Value = Ball> {
    let count = prop_oneof![4 => 0..=10_i64, 2 => Just(0), 2 => Just(10), 1 => any::<i64>()];
    let leave = subsequence(Vec::from_iter(1..=10), 0..=10).prop_map(|pins| Pins::new(pins).unwrap());
    let seldom = || prop::bool::weighted(0.15);
    (option::weighted(0.8, count), option::weighted(0.25, leave), seldom(), seldom()).prop_map(|fields| {
        let mut ball = Ball::default();
        (ball.pins, ball.standing, ball.foul, ball.split) = fields;
        ball
    })
}

/// A five-pin ball: what it hit, whether it is reported by its leave or only by its count, and whether it was a foul.
fn five_pin_ball() -> impl Strategy<Value = (Vec<u8>, bool, bool)> {
    (subsequence(vec![1, 2, 3, 4, 5], 0..=5), any::<bool>(), prop::bool::weighted(0.15))
}

/// What a score sheet shows for each ball, with its frame's running total.
fn sheet(game: &Game) -> Vec<(u8, Mark, bool, bool, Option<u16>)> {
    let rows = game.frames().flat_map(|frame| frame.balls.iter().map(move |ball| (ball, frame.cumulative)));
    rows.map(|(ball, total)| (ball.frame, ball.mark, ball.foul, ball.split, total)).collect()
}

fn assert_reads_back(game: &Game) {
    for written in [game.notation(), game.text()] {
        let read = Game::from_marks(game.rules(), &written).unwrap();
        assert_eq!((sheet(&read), read.max_possible()), (sheet(game), game.max_possible()), "{written}");
    }
}

fn rules() -> impl Strategy<Value = Rules> {
    select(all_rules())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(300), failure_persistence: None, ..Default::default() })]

    #[test]
    fn accepted_balls_read_back_and_never_lower_the_total(rules in rules(), balls in vec(ball(), 80)) {
        let mut game = Game::new(rules);
        for ball in balls {
            let before = game.clone();
            if game.roll(ball).is_err() {
                prop_assert_eq!(&game, &before);
                continue;
            }
            let fouls_cost_nothing = rules.discipline() != Discipline::FivePin;
            prop_assert!(!fouls_cost_nothing || before.total() <= game.total() && game.total() <= game.max_possible());
            prop_assert!(game.max_possible() <= before.max_possible());
            assert_reads_back(&game);
        }
    }

    #[test]
    fn five_pin_takes_any_real_ball_and_its_marks_read_back(balls in vec(five_pin_ball(), 30)) {
        let (mut game, mut standing) = (Game::new(Rules::new(Discipline::FivePin)), Vec::new());
        for (hit, by_leave, foul) in balls {
            let Some(next) = game.next_ball() else { break };
            if next.clearing_mark() == Mark::Strike {
                standing = vec![1, 2, 3, 4, 5];
            }
            let fallen = standing.extract_if(.., |pin| hit.contains(pin));
            let count: u8 = fallen.map(|pin| [2, 3, 5, 3, 2][usize::from(pin) - 1]).sum();
            let left = Pins::new(standing.clone()).unwrap();
            let mut ball = if by_leave { Ball::leaving(left) } else { Ball::new(count) };
            ball.foul = foul;
            game.roll(ball).unwrap();
            prop_assert_eq!(game.frames().last().unwrap().balls.last().unwrap().pins, count);
            assert_reads_back(&game);
        }
        prop_assert!(game.is_complete());
    }

    #[test]
    fn any_text_is_a_game_that_reads_back_or_a_short_plain_error(
        rules in rules(),
        texts in vec(prop_oneof![r"[-0-9Xx/FGSHC()*⑧ ,|_\[\]]{0,8}", "[-0-4X ]{0,40}", "(?s).{0,4}"], 20),
    ) {
        for text in texts {
            match Game::from_marks(rules, &text).map_err(|error| error.to_string()) {
                Ok(game) => assert_reads_back(&game),
                Err(message) => prop_assert!(message.len() < 200 && !message.contains(char::is_control)),
            }
        }
    }
}
