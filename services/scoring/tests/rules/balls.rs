//! Fouls, the pins left standing, and splits.

use boliche_scoring::{Ball, Cause, Discipline, Game, Pins, Rules};

use crate::play;

fn pins(numbers: &[i32]) -> Pins {
    Pins::new(numbers.iter().copied()).unwrap()
}

fn leaving(numbers: &[i32]) -> Ball {
    Ball::leaving(pins(numbers))
}

fn with(mut ball: Ball, change: fn(&mut Ball)) -> Ball {
    change(&mut ball);
    ball
}

fn split(ball: Ball) -> Ball {
    with(ball, |ball| ball.split = true)
}

fn fouled(ball: Ball) -> Ball {
    with(ball, |ball| ball.foul = true)
}

fn candlepin() -> Rules {
    Rules::new(Discipline::Candlepin)
}

#[test]
fn splits_are_459_of_the_1023_leaves() {
    let leaves = (1..1024).map(|bits| Pins::new((1..=10).filter(|pin| bits >> (pin - 1) & 1 == 1)).unwrap());
    assert_eq!(leaves.filter(|leave| leave.is_split()).count(), 459);
    assert!([[7, 10], [3, 10], [5, 6]].iter().all(|leave| pins(leave).is_split()));
    assert!(!pins(&[2, 8]).is_split() && !pins(&[1, 2, 10]).is_split());
}

#[test]
fn only_a_fair_ball_at_a_fresh_rack_makes_a_split() {
    let ten_pin = Rules::default();
    for (rules, balls, notation) in [
        (ten_pin, &[leaving(&[7, 10])][..], "S8"),
        (ten_pin, &[split(Ball::new(7))], "S7"),
        (ten_pin, &[leaving(&[1, 7, 10]), leaving(&[7, 10])], "71"),
        (ten_pin, &[Ball::foul(), leaving(&[7, 10])], "F8"),
        (ten_pin, &[fouled(split(leaving(&[7, 10])))], "F"),
        (ten_pin.with_no_tap(8).unwrap(), &[split(leaving(&[7, 10]))], "X"),
    ] {
        assert_eq!(play(rules, balls).unwrap().notation(), notation);
    }
    let fill = [[Ball::new(10); 10].as_slice(), &[leaving(&[7, 10]), Ball::new(2)]].concat();
    assert!(play(ten_pin, &fill).unwrap().notation().ends_with(" XS8/"));
}

#[test]
fn a_foul_scores_nothing_and_leaves_the_rack_as_it_was_but_not_fresh() {
    let ten_pin = Rules::default();
    for (rules, balls, notation, total) in [
        (ten_pin, &[fouled(Ball::new(10)), Ball::new(10), Ball::new(1)][..], "F/ 1", 11),
        (ten_pin, &[Ball::new(7), fouled(Ball::new(3))], "7F", 7),
        (ten_pin, &[Ball::new(10), Ball::foul(), Ball::new(4)], "X F4", 18),
        (ten_pin.with_no_tap(9).unwrap(), &[fouled(Ball::new(9)), Ball::new(9)], "F9", 9),
        (candlepin(), &[Ball::new(7), fouled(Ball::new(2)), Ball::new(3)], "7F3", 10),
        (candlepin(), &[Ball::foul(), Ball::foul(), Ball::new(10)], "FF10", 10),
    ] {
        let game = play(rules, balls).unwrap();
        assert_eq!((game.notation().as_str(), game.total()), (notation, total));
    }
}

#[test]
fn the_pins_standing_are_known_until_a_ball_gives_only_its_count() {
    let standing = |balls: &[Ball]| play(candlepin(), balls).unwrap().next_ball().unwrap().standing();
    let all = Pins::new(1..=10).ok();
    assert_eq!(standing(&[]), all);
    assert_eq!(standing(&[fouled(leaving(&[7]))]), all);
    assert_eq!(standing(&[leaving(&[10, 7]), Ball::new(0)]), Some(pins(&[7, 10])));
    assert_eq!(standing(&[leaving(&[10, 7]), fouled(leaving(&[7]))]), Some(pins(&[7, 10])));
    assert_eq!(standing(&[leaving(&[10, 7]), Ball::new(1)]), None);
    assert_eq!(standing(&[Ball::new(6), leaving(&[5])]), Some(pins(&[5])));
}

#[test]
fn a_ball_that_contradicts_itself_or_the_rack_is_refused_and_changes_nothing() {
    for (earlier, ball, cause) in [
        (&[][..], Ball::default(), Cause::EmptyBall),
        (&[], split(Ball::default()), Cause::EmptyBall),
        (&[], with(leaving(&[7]), |ball| ball.pins = Some(8)), Cause::CountDisagrees { pins: 8, implied: 9 }),
        (&[], fouled(Ball::new(11)), Cause::TooManyPins { pins: 11, standing: 10 }),
        (&[leaving(&[7, 10])], leaving(&[5]), Cause::PinAlreadyDown { pin: 5 }),
        (&[leaving(&[4, 7, 10]), Ball::new(1)], leaving(&[5]), Cause::PinAlreadyDown { pin: 5 }),
        (&[Ball::new(9)], leaving(&[7, 10]), Cause::TooManyLeft { left: 2, standing: 1 }),
        (&[], split(Ball::new(0)), Cause::NotASplit),
        (&[], split(Ball::new(9)), Cause::NotASplit),
        (&[], split(leaving(&[2, 8])), Cause::NotASplit),
        (&[Ball::foul()], split(Ball::new(8)), Cause::NotASplit),
    ] {
        let before: Game = play(candlepin(), earlier).unwrap();
        let mut game = before.clone();
        let error = game.roll(ball).unwrap_err();
        assert_eq!((error.cause(), error.ball_index(), game), (cause, Some(earlier.len()), before));
    }
}

#[test]
fn pins_are_numbered_once_each_from_1_to_10() {
    for number in [-1, 0, 11, 257] {
        assert_eq!(Pins::new([number]).unwrap_err().cause(), Cause::NoSuchPin { number });
    }
    assert_eq!(Pins::new([7, 7]).unwrap_err().to_string(), "a ball lists pin 7 twice; list each standing pin once");
}
