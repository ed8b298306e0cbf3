//! Checks what callers send.

use boliche_proto::boardgame::{events::v1 as stored, v1 as api};
use boliche_runtime::{check_name, invalid};
use tonic::Status;

use crate::{
    FileError, Input, Replay, files,
    rules::{Board, Die},
};

const BUILT_IN_BOARD: &str = include_str!("board.txt");
const DEFAULT_CASH_CENTS: i64 = 300_000;
const MAX_SQUARES: usize = 100;
const BOARD_FILE: &str = "tabuleiro.txt";

pub(crate) fn replay(request: &api::ReplayGameRequest) -> Result<api::ReplayGameResponse, Status> {
    let replay =
        Replay { bankruptcy: bankruptcy(request.rules)?, drop_zero_cents: request.drop_zero_cents, trace: None };
    let board = Input::new(BOARD_FILE, request.board.as_bytes());
    replay.run(board, Input::new("jogadas.txt", request.plays.as_bytes())).map_err(malformed)
}

pub(crate) fn created(request: &api::CreateTableRequest) -> Result<stored::Created, Status> {
    let count = request.players.len();
    if !(2..=8).contains(&count) {
        return Err(invalid("players", "INVALID_PLAYER_COUNT", format!("a table takes 2 to 8 players, not {count}")));
    }
    let name = |(at, player): (usize, &api::NewPlayer)| check_name(&format!("players[{at}].name"), &player.name);
    let starting_cash_cents = request.starting_cash_cents.unwrap_or(DEFAULT_CASH_CENTS);
    if starting_cash_cents < 0 {
        return Err(invalid("starting_cash_cents", "NEGATIVE_CASH", "the starting cash is negative; give 0 or more"));
    }
    let (field, file) = match (request.board.as_str(), &request.board_file) {
        ("", None) => ("board", BUILT_IN_BOARD.as_bytes()),
        (text, None) => ("board", text.as_bytes()),
        ("", Some(file)) => ("board_file", file.as_slice()),
        _ => return Err(invalid("board_file", "CONFLICTING_FIELDS", "give board or board_file, not both")),
    };
    Ok(stored::Created {
        player_names: request.players.iter().enumerate().map(name).collect::<Result<_, _>>()?,
        board: files::write_board(&board(file).map_err(|error| invalid(field, "MALFORMED_FILE", error.to_string()))?),
        starting_cash_cents,
        bankruptcy: bankruptcy(request.rules)?.into(),
        demo: request.demo,
    })
}

/// The server rolls it if the caller has not.
pub(crate) fn die(thrown: Option<i32>) -> Result<Die, Status> {
    let pips = thrown.unwrap_or_else(|| rand::random_range(1..=6));
    Die::new(pips).ok_or_else(|| {
        invalid("die", "INVALID_DIE", format!("the die is {pips}; give 1 to 6, or none for the server to roll"))
    })
}

/// A table's board. Its warnings are dropped, as the reply shows the squares that were read.
pub(crate) fn board(file: impl AsRef<[u8]>) -> Result<Board, FileError> {
    files::read_board(Input::new(BOARD_FILE, file.as_ref()), MAX_SQUARES, &mut Vec::new())
}

fn bankruptcy(rules: Option<api::Rules>) -> Result<api::Bankruptcy, Status> {
    let number = rules.unwrap_or_default().bankruptcy;
    number.try_into().map_err(|_| {
        let message = format!("bankruptcy rule {number} is unknown; give BANKRUPTCY_DEBT or BANKRUPTCY_FORFEIT");
        invalid("rules.bankruptcy", "UNKNOWN_RULE", message)
    })
}

fn malformed(error: FileError) -> Status {
    invalid(if error.file == BOARD_FILE { "board" } else { "plays" }, "MALFORMED_FILE", error.to_string())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;
    use crate::rules::{Bankruptcy, Game, Money, Square, Table};

    #[test]
    fn the_built_in_board_has_24_squares_and_all_five_types() {
        let board = board(BUILT_IN_BOARD).unwrap();
        let kind = |(_, square)| if let Square::Property(property) = square { Some(property.kind as u8) } else { None };
        assert_eq!(board.squares().count(), 24);
        assert_eq!(board.squares().filter_map(kind).collect::<BTreeSet<_>>(), (1..=5).collect());
    }

    #[test]
    fn on_the_built_in_board_most_games_of_up_to_four_end_within_300_moves() {
        let (board, mut dice) = (board(BUILT_IN_BOARD).unwrap(), StdRng::seed_from_u64(1));
        for players in 2..=4 {
            let game = Game::new(board.clone(), players, Money::from_cents(DEFAULT_CASH_CENTS), Bankruptcy::Debt);
            let ends = |_: &u8| {
                let mut table = Table::new(game.clone());
                (0..300).any(|_| table.roll(Die::new(dice.random_range(1..=6)).unwrap()).is_err())
            };
            assert!((0..100).filter(ends).count() >= 80, "{players} players");
        }
    }
}
