//! What holds after any commands at all.

use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::*;

fn any_command(random: &mut StdRng, session: &Session) -> Command {
    let mut ids = Vec::from_iter(session.everyone().iter().rev().take(5).map(|player| player.id));
    ids.shuffle(random);
    let (player, frame) = (ids[0], FrameNumber::new(random.random_range(1..=10)));
    match random.random_range(0..60) {
        0..4 => Command::Undo,
        4..8 => Command::HandOver {
            game: None,
            from: player,
            frame: random.random_bool(0.3).then_some(frame),
            to: ids[1],
            exchange: random.random(),
        },
        8 => Command::Correct { game: None, player, frame, balls: vec![ball(2); random.random_range(0..=2)] },
        9 => Command::AddPlayer(newcomer("New")),
        10 => Command::RemovePlayer(player),
        11 => Command::Substitute { player, substitute: newcomer("Sub"), from_next_game: random.random() },
        12 => Command::Reorder(session.party.iter().rev().copied().collect()),
        13 => Command::PutUp(player),
        14 => Command::UpdatePlayer(player, PlayerChange { away: Some(random.random_bool(0.2)), ..Default::default() }),
        15..20 => Command::StartNextGame,
        _ => Command::Roll(ball(*[0, 1, 4].choose(random).unwrap())),
    }
}

#[test]
fn frames_stay_whole_and_undo_takes_back_exactly_what_was_done() {
    let sheet = |session: &Session| Vec::from_iter(session.lines().map(|(_, line)| (line.player, line.frames.clone())));
    let mut handed_over = 0;
    for seed in 0..20 {
        let (mut random, mut session) = (StdRng::seed_from_u64(seed), open(&["Ana", "Bob", "Cleo"], &[]));
        for _ in 0..400 {
            let (before, command) = (session.clone(), any_command(&mut random, &session));
            if session.run(command.clone()).is_err() {
                continue;
            }
            for (_, line) in session.lines() {
                assert!(
                    line.frames.iter().rev().skip(1).all(|balls| balls.len() == 2),
                    "{seed}: {command:?} left {line:?}"
                );
                assert_eq!(line.begun.len(), line.frames.len());
            }
            let moved = session.frames_begun().abs_diff(before.frames_begun());
            assert!(moved <= usize::from(!matches!(command, Command::RemovePlayer(_))), "{seed}: {command:?}");
            let is_in_party = |id| session.party.contains(id);
            if let Command::HandOver { from, to, .. } = &command
                && is_in_party(from)
                && is_in_party(to)
            {
                let mut undone = session.clone();
                undone.run(Command::Undo).unwrap();
                assert_eq!((sheet(&undone), session.frames_begun()), (sheet(&before), before.frames_begun()), "{seed}");
                handed_over += 1;
            }
        }
    }
    assert!(handed_over > 50, "only {handed_over} frames were handed over");
}
