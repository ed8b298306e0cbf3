//! Statistics.

use boliche_scoring::{Discipline, Game, Rules, Statistics};

/// Racks, strikes and first-ball pins; spares, single pins and splits, each made of so many chances; open frames.
fn figures(of: Statistics) -> ([u64; 3], [(u64, u64); 3], u64) {
    let spares = [
        (of.spares, of.spare_chances),
        (of.single_pin_spares, of.single_pin_chances),
        (of.split_spares, of.split_chances),
    ];
    ([of.racks, of.strikes, of.first_ball_pins], spares, of.open_frames)
}

#[test]
fn racks_are_counted_and_not_frames() {
    let (ten_pin, nine) = (Rules::default(), "-- ".repeat(9));
    for (rules, marks, expected) in [
        (ten_pin, "X S7/ 9- X -8 8/ -6 X X X81", ([11, 5, 82], [(2, 6), (0, 1), (1, 1)], 3)),
        (ten_pin, "XXXXXXXXXXXX", ([12, 12, 120], [(0, 0); 3], 0)),
        (ten_pin, &format!("{nine}X7/"), ([11, 1, 17], [(1, 10), (0, 0), (0, 0)], 9)),
        (ten_pin, &format!("{nine}9/9"), ([11, 0, 18], [(1, 10), (1, 1), (0, 0)], 9)),
        (ten_pin, "F/ 9", ([2, 0, 9], [(1, 1), (0, 0), (0, 0)], 0)),
        (ten_pin.with_no_tap(9).unwrap(), "9 X", ([2, 1, 19], [(0, 0); 3], 0)),
        (Rules::new(Discipline::Candlepin), "9-1 35", ([2, 0, 12], [(0, 2), (0, 1), (0, 0)], 1)),
        (Rules::new(Discipline::FivePin), "X 13/ S/ C-5", ([4, 1, 46], [(2, 3), (1, 1), (1, 1)], 1)),
    ] {
        assert_eq!(figures(Game::from_marks(rules, marks).unwrap().statistics()), expected, "{marks}");
    }
}

#[test]
fn the_figures_of_games_add_up() {
    let of = |marks| Game::from_marks(Rules::default(), marks).unwrap().statistics();
    let mut sum = of("X S7/ 9/ 81");
    sum += of("X X S8/ S71 9/ 9-");
    assert_eq!(sum, of("X S7/ 9/ 81 X X S8/ S71 9/ 9-"));
}
