//! Taking a player's place.

use super::*;

const CLEO: PlayerId = PlayerId::new(3);

fn cleo_for(player: PlayerId, from_next_game: bool) -> Command {
    Command::Substitute {
        player,
        substitute: NewPlayer { handicap: Handicap::Pins(30), ..newcomer("Cleo") },
        from_next_game,
    }
}

fn bowlers(session: &Session) -> Vec<(i32, &str)> {
    session.lines().map(|(game, line)| (game.get(), session.name(line.player))).collect()
}

#[test]
fn a_substitute_takes_over_the_line_and_its_steps_but_no_earlier_game() {
    let mut session = open(&["Ana", "Bob"], &[10; 24]);
    session.run(Command::StartNextGame).unwrap();
    session.roll(&[4]);
    session.run(cleo_for(ANA, false)).unwrap();
    assert_eq!(
        (bowlers(&session), session.name_up()),
        (vec![(1, "Ana"), (1, "Bob"), (2, "Cleo"), (2, "Bob")], Some("Cleo"))
    );
    assert_eq!(session.series_total(CLEO, session.current_game()), 30);
    session.run(Command::Undo).unwrap();
    assert_eq!(session.frames_begun(), 20);
}

#[test]
fn a_substitute_waits_if_asked_to_or_if_the_line_is_finished() {
    for (balls, from_next_game) in [(3, true), (21, false)] {
        let mut session = open(&["Ana", "Bob"], &vec![10; balls]);
        session.run(cleo_for(ANA, from_next_game)).unwrap();
        assert_eq!(session.substitutes().map(|(player, new)| (player, new.id)).collect::<Vec<_>>(), [(ANA, CLEO)]);
        session.roll(&vec![10; 24 - balls]);
        session.run(Command::StartNextGame).unwrap();
        assert_eq!(
            (bowlers(&session), session.substitutes().count()),
            (vec![(1, "Ana"), (1, "Bob"), (2, "Cleo"), (2, "Bob")], 0)
        );
    }
}
