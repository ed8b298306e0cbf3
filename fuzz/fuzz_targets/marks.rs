//! Any text is either a game whose marks read back, or a short error that is safe to print.

#![no_main]

use boliche_scoring::{Discipline, Game, Rules};

const DISCIPLINES: [Discipline; 4] =
    [Discipline::TenPin, Discipline::CurrentFrame, Discipline::Candlepin, Discipline::Duckpin];

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (choice, text) = input;
    let plain = Rules::new(DISCIPLINES[usize::from(choice) % DISCIPLINES.len()]);
    let rules = plain.with_no_tap(6 + choice / 64).unwrap_or(plain);
    match Game::from_marks(rules, text).map_err(|error| error.to_string()) {
        Ok(game) => {
            for written in [game.notation(), game.text()] {
                let read = Game::from_marks(rules, &written).expect("written marks can be read");
                assert_eq!((read.text(), read.total()), (game.text(), game.total()));
                assert_eq!(read.max_possible(), game.max_possible());
            }
        }
        Err(message) => assert!(message.len() < 200 && !message.contains(char::is_control)),
    }
});
