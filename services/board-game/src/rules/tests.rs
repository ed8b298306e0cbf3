use proptest::{prelude::*, test_runner::RngSeed};

use super::{Bankruptcy::*, Square::*, *};

fn money(whole: i64) -> Money {
    Money::from_cents(whole * 100)
}

fn property(price: i64, percent: i64) -> Square {
    Property(super::Property::new(PropertyType::Hotel, money(price), Percent(percent * 100)).unwrap())
}

/// Plays moves given as (player's number, die).
fn play(rule: Bankruptcy, board: &[Square], players: usize, cash: i64, moves: &[(usize, u8)]) -> Game {
    let mut game = Game::new(Board::new(board.to_vec()).unwrap(), players, money(cash), rule);
    for &(player, die) in moves {
        game.play(player - 1, Die::new(die).unwrap()).unwrap();
    }
    game
}

fn each<T>(game: &Game, figure: impl Fn(&Player) -> T) -> Vec<T> {
    game.players().iter().map(figure).collect()
}

fn cash(game: &Game) -> Vec<i64> {
    each(game, |player| player.cash.cents() / 100)
}

fn positions(game: &Game) -> Vec<usize> {
    each(game, |player| game.board().position(player.step))
}

#[test]
fn a_board_needs_a_start() {
    assert_eq!(Board::new(vec![Skip, property(100, 10)]), None);
}

#[test]
fn all_begin_on_the_start_wherever_it_is_with_the_same_cash() {
    let game = play(Debt, &[property(100, 10), Skip, Start], 2, 700, &[]);
    assert_eq!((positions(&game), cash(&game)), (vec![3, 3], vec![700, 700]));
    assert!(game.board().squares().all(|(step, _)| game.owner(step).is_none()));
    assert_eq!(game.board().squares().map(|(_, square)| square).collect::<Vec<_>>(), [property(100, 10), Skip, Start]);
}

#[test]
fn a_die_has_six_sides() {
    assert_eq!((-1..300).filter(|pips| Die::new(*pips).is_some()).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn reaching_or_passing_the_start_is_a_lap_and_pays_500() {
    let game = play(Debt, &[Skip, Start, Skip, Skip], 3, 0, &[(1, 3), (2, 4), (3, 5)]);
    assert_eq!(positions(&game), [1, 2, 3]);
    assert_eq!((each(&game, |player| player.laps), cash(&game)), (vec![0, 1, 1], vec![0, 500, 500]));
}

#[test]
fn on_a_small_board_one_move_makes_several_laps() {
    assert_eq!(cash(&play(Debt, &[Start, Skip], 2, 0, &[(1, 5), (2, 6)])), [1_000, 1_500]);
    assert_eq!(cash(&play(Debt, &[Start], 2, 0, &[(1, 6)])), [3_000, 0]);
}

#[test]
fn a_lap_is_paid_before_anything_else_happens() {
    let game = play(Forfeit, &[Start, property(500, 100)], 2, 0, &[(1, 3), (2, 3)]);
    assert_eq!((cash(&game), game.owner(1), game.is_over()), (vec![500, 0], Some(0), false));
}

#[test]
fn a_property_of_the_bank_must_be_bought_even_down_to_0() {
    let game = play(Debt, &[Start, property(100, 10)], 2, 100, &[(2, 1)]);
    assert_eq!((cash(&game), game.owner(1), game.players()[1].purchases), (vec![100, 0], Some(1), money(100)));
}

#[test]
fn a_property_that_is_too_dear_stays_with_the_bank() {
    let game = play(Debt, &[Start, property(101, 10)], 2, 100, &[(1, 1)]);
    assert_eq!((cash(&game), game.owner(1)), (vec![100, 100], None));
}

#[test]
fn rent_is_paid_to_the_owner() {
    let game = play(Debt, &[Start, property(100, 30)], 2, 100, &[(1, 1), (2, 1)]);
    assert_eq!(cash(&game), [30, 70]);
    assert_eq!((game.players()[0].rent_received, game.players()[1].rent_paid), (money(30), money(30)));
}

#[test]
fn on_ones_own_property_nothing_happens() {
    let game = play(Debt, &[Start, property(100, 30)], 2, 100, &[(1, 1), (1, 2)]);
    assert_eq!((cash(&game), game.players()[0].rent_paid), (vec![500, 100], money(0)));
}

#[test]
fn a_skip_is_counted_and_loses_no_later_move() {
    let game = play(Debt, &[Start, Skip, Skip], 2, 100, &[(1, 1), (1, 1)]);
    assert_eq!((game.players()[0].skips, positions(&game), cash(&game)), (2, vec![3, 1], vec![100, 100]));
}

#[test]
fn exactly_0_is_still_in() {
    for rule in [Debt, Forfeit] {
        let game = play(rule, &[Start, property(100, 100)], 2, 100, &[(1, 1), (2, 1)]);
        assert_eq!((cash(&game), game.is_over()), (vec![100, 0], false));
    }
}

#[test]
fn under_debt_the_rent_is_paid_in_full_and_the_player_is_out() {
    let game = play(Debt, &[Start, property(100, 150)], 2, 100, &[(1, 1), (2, 1)]);
    assert_eq!((cash(&game), each(&game, Player::is_out)), (vec![150, -50], vec![false, true]));
}

#[test]
fn under_forfeit_no_money_moves_and_the_player_is_out() {
    let game = play(Forfeit, &[Start, property(100, 150)], 2, 100, &[(1, 1), (2, 1)]);
    assert_eq!((cash(&game), each(&game, Player::is_out)), (vec![0, 100], vec![false, true]));
}

#[test]
fn the_later_moves_of_a_player_who_is_out_are_ignored() {
    let board = [Start, property(100, 150)];
    assert_eq!(play(Debt, &board, 3, 100, &[(1, 1), (2, 1), (2, 6)]), play(Debt, &board, 3, 100, &[(1, 1), (2, 1)]));
}

#[test]
fn the_properties_of_a_player_who_is_out_go_back_to_the_bank() {
    let board = [Start, property(10, 50), property(100, 150)];
    assert_eq!(play(Debt, &board, 3, 100, &[(1, 2), (2, 1), (2, 1)]).owner(1), None);
    assert_eq!(play(Debt, &board, 3, 100, &[(1, 2), (2, 1), (2, 1), (3, 1)]).owner(1), Some(2));
}

#[test]
fn the_game_ends_when_one_player_is_left() {
    let board = [Start, property(100, 150)];
    assert_eq!(play(Debt, &board, 2, 100, &[(1, 1), (2, 1), (1, 6)]), play(Debt, &board, 2, 100, &[(1, 1), (2, 1)]));
}

#[test]
fn a_lone_player_has_won_before_any_move() {
    let game = play(Debt, &[Start], 1, 100, &[(1, 1)]);
    assert_eq!((game.is_over(), game.rounds(), cash(&game)), (true, 0, vec![100]));
}

#[test]
fn the_rounds_are_the_most_moves_of_any_one_player() {
    assert_eq!(play(Debt, &[Start], 3, 0, &[(2, 1), (2, 1), (1, 1), (2, 1)]).rounds(), 3);
}

#[test]
fn those_still_in_rank_by_cash_and_then_those_out_the_last_to_go_first() {
    let game = play(Forfeit, &[Start, property(100, 150), property(50, 0)], 6, 100, &[(1, 1), (2, 1), (3, 2), (4, 1)]);
    assert_eq!(cash(&game), [0, 100, 50, 100, 100, 100]);
    assert_eq!(each(&game, |player| game.rank(player)), [4, 6, 3, 5, 1, 1]);
}

#[test]
fn a_rent_is_rounded_half_up_to_the_cent() {
    let rent = |cents, hundredths| Money::from_cents(cents).share(Percent(hundredths)).map(Money::cents);
    assert_eq!([rent(1, 4_999), rent(1, 5_000), rent(5, 5_000), rent(15_050, 1_250)], [0, 1, 3, 1_881].map(Ok));
    assert_eq!([rent(i64::MAX, 10_000), rent(i64::MAX, 10_001)], [Ok(i64::MAX), Err(Overflow)]);
}

#[test]
fn money_has_two_decimals_and_may_drop_zero_cents() {
    let shown = [0, 5, -50, 15_000, i64::MIN].map(|cents| format!("{0} {0:#}", Money::from_cents(cents)));
    let least = "-92233720368547758.08 -92233720368547758.08";
    assert_eq!(shown, ["0.00 0", "0.05 0.05", "-0.50 -0.50", "150.00 150", least]);
}

fn rolled(game: Game, dice: impl IntoIterator<Item = u8>) -> Table {
    let mut table = Table::new(game);
    dice.into_iter().for_each(|die| table.roll(Die::new(die).unwrap()).unwrap());
    table
}

#[test]
fn at_a_table_players_roll_in_turn_and_those_out_are_passed_over() {
    let table = rolled(play(Debt, &[Start, property(100, 150)], 3, 100, &[]), [1, 1, 2, 2, 2]);
    assert_eq!(table.moves().map(|(seat, _)| seat).collect::<Vec<_>>(), [0, 1, 2, 0, 2]);
    assert_eq!(table.up(), Some(0));
}

#[test]
fn an_undo_takes_back_even_the_move_that_ended_the_game() {
    let mut table = rolled(play(Debt, &[Start, property(100, 150)], 2, 100, &[]), [1, 1]);
    assert_eq!((table.up(), table.roll(Die::new(1).unwrap())), (None, Err(Error::GameOver)));
    table.undo().unwrap();
    assert_eq!((table.up(), cash(table.game())), (Some(1), vec![0, 100]));
    assert_eq!((table.undo(), table.undo()), (Ok(()), Err(Error::NothingToUndo)));
}

#[test]
fn a_roll_that_overflows_is_refused_and_changes_nothing() {
    let game = play(Debt, &[Start], 2, i64::MAX / 100 - 700, &[]);
    let mut table = Table::new(game.clone());
    assert_eq!(table.roll(Die::new(2).unwrap()), Err(Overflow.into()));
    assert_eq!((table.game(), table.move_count()), (&game, 0));
}

#[test]
fn a_table_takes_10000_moves_and_thins_its_history_evenly() {
    let mut table = Table::new(play(Debt, &[Start], 2, 0, &[]));
    while table.roll(Die::new(1).unwrap()).is_ok() {
        assert!(table.history().count() <= 201);
    }
    assert_eq!(table.roll(Die::new(1).unwrap()), Err(Error::TooManyMoves));
    let points = table.history().map(|(moves, game)| (moves, usize::try_from(cash(game).iter().sum::<i64>()).unwrap()));
    assert!(points.eq((0..10_000).step_by(64).chain([10_000]).map(|moves| (moves, 500 * moves))));
}

/// Any new game, from poor players on a dear board to rich ones who last.
pub(crate) fn games() -> impl Strategy<Value = Game> {
    let property = (1..=5_usize, 0..100_000_i64, 0..30_000_i64).prop_map(|(kind, cents, hundredths)| {
        let kind = PropertyType::from_number(kind).unwrap();
        Property(super::Property::new(kind, Money::from_cents(cents), Percent(hundredths)).unwrap())
    });
    let board = prop::collection::vec(prop_oneof![1 => Just(Skip), 5 => property], 0..30)
        .prop_flat_map(|squares| Just([squares, vec![Start]].concat()).prop_shuffle());
    (board, 2..=8_usize, 0..1_000_000_i64, prop_oneof![Just(Debt), Just(Forfeit)]).prop_map(
        |(squares, players, cents, rule)| {
            Game::new(Board::new(squares).unwrap(), players, Money::from_cents(cents), rule)
        },
    )
}

pub(crate) fn dice() -> impl Strategy<Value = Die> {
    (1..=6_u8).prop_map(|pips| Die::new(pips).unwrap())
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn money_is_conserved(mut game in games(), moves in prop::collection::vec((0..8_usize, dice()), 0..300)) {
        let start = game.players()[0].cash.cents();
        for (seat, die) in moves {
            game.play(seat % game.players().len(), die).unwrap();
            let sum = |figure: fn(&Player) -> Money| each(&game, figure).into_iter().map(Money::cents).sum::<i64>();
            let from_the_bank: i64 = each(&game, |player| start + 50_000 * player.laps).into_iter().sum();
            prop_assert_eq!(sum(|player| player.cash) + sum(|player| player.purchases), from_the_bank);
            prop_assert_eq!(sum(|player| player.rent_paid), sum(|player| player.rent_received));
        }
    }

    #[test]
    fn an_undo_restores_the_table_as_it_was(
        game in games(),
        steps in prop::collection::vec(prop::option::weighted(0.8, dice()), 0..900),
    ) {
        let state = |table: &Table| (table.game().clone(), table.last_move(), table.up(), table.move_count());
        let (mut table, mut earlier) = (Table::new(game), Vec::new());
        for step in steps {
            let before = state(&table);
            match step {
                Some(die) => earlier.extend(table.roll(die).ok().map(|()| before)),
                None => prop_assert_eq!(table.undo().ok().map(|()| state(&table)), earlier.pop()),
            }
        }
    }
}
