use std::io::{self, Read};

use proptest::{collection::vec, prelude::*, sample::select};

use super::*;
use crate::{
    files::{clean::clean_move, plays::parse_move, read_board, read_plays, row::Row, write_board, write_plays},
    rules::{
        Table,
        tests::{dice, games, seeded},
    },
};

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], u64);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}

/// A clean file with some bytes overwritten, most by ones that mean something.
fn damaged(text: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![4 => select(&b"0123456789;;,\t%.\"\r\n -"[..]), 1 => any::<u8>()];
    vec((0..text.len(), vec(byte, 0..4)), 0..4).prop_map(move |edits| {
        let mut cells: Vec<_> = text.bytes().map(|byte| vec![byte]).collect();
        edits.into_iter().for_each(|(at, bytes)| cells[at] = bytes);
        cells.concat()
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn an_export_replays_to_the_same_game(game in games(), steps in vec(prop::option::weighted(0.9, dice()), 0..400)) {
        let (rule, mut table) = (game.bankruptcy(), Table::new(game));
        for step in steps {
            match step {
                Some(die) => table.roll(die).ok(),
                None => table.undo().ok(),
            };
        }
        let (board, plays, mut warnings) = (write_board(table.game().board()), write_plays(&table), Vec::new());
        let board = read_board(Input::new("board", board.as_bytes()), 100, &mut warnings)?;
        let replayed = read_plays(Input::new("plays", plays.as_bytes()), board, rule, None, &mut warnings)?;
        prop_assert_eq!((&replayed, warnings), (table.game(), vec![]));
    }

    /// A trace sends every line through the tolerant parser.
    #[test]
    fn the_shortcut_changes_no_result_wherever_the_reads_end(
        moves in vec((1..=12, 1..=6, select(&["\n", "\r\n", "\r", "\n\n"][..])), 0..200),
        last in select(&["", "1;13;1", "1;1;7", "DUMP"][..]),
        cash in 0..2_000,
        read in 1..100_u64,
    ) {
        let moves = (0..).zip(moves).map(|(id, (player, die, end))| format!("{id};{player};{die}{end}"));
        let plays = format!("9%12%{cash}\n{}{last}\n{}", moves.collect::<String>(), "1;1;1\n".repeat(5));
        let board = BOARD.replace(";10\n", ";300\n");
        let trickled = Input::new("plays", Trickle(plays.as_bytes(), read));
        let quick = Replay::default().run(Input::new("board", board.as_bytes()), trickled);
        let tolerant = run(Replay { trace: Some(&mut |_| ()), ..Replay::default() }, &board, &plays);
        prop_assert_eq!(quick.map_err(|error| error.to_string()), tolerant);
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn what_the_shortcut_reads_the_tolerant_parser_reads_alike(line in damaged("1234567;104;6")) {
        let bytes = [&line[..], b"\n", &[b'1'; 20]].concat();
        if let Some((seat, die, rest)) = clean_move(&bytes, b';', 500) {
            let text = str::from_utf8(&bytes[..bytes.len() - rest.len()])?.trim_end();
            prop_assert_eq!(parse_move(&Row::split(text, b';'), 500)?, (seat, die));
        } else {
            prop_assert_ne!(line, b"1234567;104;6");
        }
    }

    #[test]
    fn any_bytes_give_a_report_or_a_located_error(
        (board, plays) in prop_oneof![
            (damaged(BOARD), Just(PLAYS.into())),
            (Just(BOARD.into()), damaged(PLAYS)),
            (vec(any::<u8>(), 0..80), Just(PLAYS.into())),
            (Just(BOARD.into()), vec(any::<u8>(), 0..80)),
        ],
    ) {
        match replay(board, plays) {
            Ok(replayed) => prop_assert_eq!(replayed.report.lines().count(), 7),
            Err(error) => prop_assert!(error.contains("; expected ") && !error.contains(char::is_control), "{}", error),
        }
    }
}
