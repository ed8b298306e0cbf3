//! Any text is either a game whose marks read back, or a short error that is safe to print.

#![no_main]

use boliche_scoring::{Discipline, Game, Rules, deal};

const DISCIPLINES: [Discipline; 5] =
    [Discipline::TenPin, Discipline::CurrentFrame, Discipline::Candlepin, Discipline::Duckpin, Discipline::FivePin];

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (choice, text) = input;
    let plain = Rules::new(DISCIPLINES[usize::from(choice) % DISCIPLINES.len()]);
    let rules = plain.with_no_tap(6 + choice / 64).unwrap_or(plain);
    let cells = Vec::from_iter(text.split(','));
    let counted = Game::from_text(rules, text);
    let balls = |game: &Game| Vec::from_iter(game.frames().flat_map(|frame| frame.balls).copied());
    assert_eq!(deal(rules, 1, text), counted.as_ref().map(balls).map_err(|error| *error));
    for read in [Game::from_marks(rules, text), counted, Game::from_frames(rules, &cells)] {
        match read.map_err(|error| error.to_string()) {
            Ok(game) => {
                for written in [game.notation(), game.text()] {
                    let read = Game::from_marks(rules, &written).expect("written marks can be read");
                    assert_eq!((read.text(), read.total()), (game.text(), game.total()));
                    assert_eq!(read.max_possible(), game.max_possible());
                }
                assert!(game.statistics().racks <= 12);
            }
            Err(message) => assert!(message.len() < 200 && !message.contains(char::is_control)),
        }
    }
});
