//! Ana and Bia against Caio and Davi, on lanes 1 and 2.

use super::*;

const BIA: PlayerId = BOB;
const CAIO: PlayerId = PlayerId::new(3);
const DAVI: PlayerId = PlayerId::new(4);

fn lane(number: i32) -> LaneNumber {
    LaneNumber::new(number)
}

/// Of two games, in which everyone has a handicap of 40 and an absent score of 165.
pub(super) fn doubles() -> Session {
    let mut opening = opening(&["Ana", "Bia", "Caio", "Davi"]);
    for player in &mut opening.players {
        (player.handicap, player.entry) = (40, Some(Entry { absent_score: 165, ..Entry::default() }));
    }
    let side = Side { name: String::new(), key: String::new(), places: 2, terms: SideTerms::default() };
    let fixture = Fixture { name: String::new(), reference: "r".into(), sides: vec![side; 2], practice: false };
    Session::open(&Opening { games_bought: 2, limited_guests: true, fixture: Some(fixture), ..opening }, Time(0))
        .unwrap()
}

impl Session {
    fn roll_on(&mut self, on: i32, rolls: &[i32]) {
        rolls.iter().for_each(|&pins| self.run(Command::RollOn(lane(on), ball(pins))).unwrap());
    }

    fn names_up(&self) -> [&str; 2] {
        [1, 2].map(|on| self.up_on(lane(on)).map_or("", |line| self.name(line.player)))
    }

    /// With 4 pins a ball.
    fn finish_game(&mut self) {
        while let Some(on) = [1, 2].into_iter().find(|&on| self.up_on(lane(on)).is_some()) {
            self.roll_on(on, &[4]);
        }
    }

    fn outcomes(&self, place: usize) -> Vec<(&str, Option<Score>)> {
        self.games_of(place).map(|(player, outcome)| (self.name(player), outcome)).collect()
    }

    fn totals(&self) -> [i32; 2] {
        [0, 1].map(|side| self.side_total(self.fixture.as_ref().unwrap(), side, self.current_game()))
    }
}

fn substitute(player: PlayerId, name: &str) -> Command {
    Command::Substitute { player, substitute: newcomer(name), from_next_game: false }
}

#[test]
fn bowlers_cross_after_every_frame_and_start_the_next_game_where_they_finished() {
    let (mut session, mut seen) = (doubles(), Vec::new());
    for _ in 0..6 {
        seen.push(session.names_up()[0].to_owned());
        session.roll_on(1, &[10]);
        session.roll_on(2, &[10]);
    }
    assert_eq!(seen, ["Ana", "Bia", "Caio", "Davi", "Ana", "Bia"]);
    session.finish_game();
    assert_eq!(session.run(Command::RollOn(lane(1), ball(0))), Err(Error::NobodyUp(lane(1))));
    session.run(Command::StartNextGame).unwrap();
    assert_eq!(session.names_up(), ["Caio", "Ana"]);
}

#[test]
fn a_lane_waits_for_a_bowler_to_cross_and_a_frame_that_is_begun_goes_first() {
    let mut session = doubles();
    session.roll_on(1, &[10, 10]);
    assert_eq!(session.run(Command::RollOn(lane(1), ball(0))), Err(Error::NobodyUp(lane(1))));
    assert_eq!(session.run(Command::RollOn(lane(3), ball(0))), Err(Error::NotOnLane(lane(3))));
    assert_eq!(session.run(Command::Roll(ball(0))), Err(Error::LaneRequired));
    session.set_away(DAVI, true);
    session.roll_on(2, &[10, 3]);
    session.set_away(DAVI, false);
    assert_eq!(session.names_up(), ["Caio", "Ana"]);
    session.roll_on(2, &[3]);
    assert_eq!(session.names_up(), ["Caio", "Davi"], "he catches up");
}

#[test]
fn undo_takes_back_the_ball_of_its_own_lane() {
    let mut session = doubles();
    session.roll_on(1, &[7]);
    session.roll_on(2, &[1, 2, 3, 4]);
    session.as_guest(Time(0), Command::UndoOn(lane(1))).unwrap();
    assert_eq!([ANA, CAIO, DAVI].map(|id| session.rolls(id)), [vec![], vec![1, 2], vec![3, 4]]);
    assert_eq!(session.run(Command::UndoOn(lane(1))), Err(Error::NothingToUndo));

    session.roll_on(1, &[10, 10, 10, 5]);
    assert_eq!(session.run(Command::UndoOn(lane(2))), Err(Error::CrossedOver), "Davi has bowled on lane 1 since");
    session.run(Command::UndoOn(lane(1))).unwrap();
    session.run(Command::UndoOn(lane(2))).unwrap();
    assert_eq!(session.rolls(DAVI), [3]);
}

#[test]
fn only_a_change_on_a_lane_moves_its_revision() {
    let mut session = doubles();
    session.roll_on(2, &[1, 2]);
    session.run(Command::UndoOn(lane(2))).unwrap();
    assert_eq!([1, 2].map(|on| session.revision_on(lane(on))), [1, 4]);
    session.set_away(ANA, true);
    assert_eq!([1, 2].map(|on| session.revision_on(lane(on))), [5, 5]);
}

#[test]
fn absent_and_hurt_games_are_settled_when_the_others_have_finished() {
    let mut session = doubles();
    session.set_away(ANA, true);
    session.roll_on(2, &[4, 4, 4, 4]);
    session.roll_on(1, &[4, 4, 5]);
    session.set_away(CAIO, true);
    assert_eq!(session.totals(), [16 + 8 + 80, 13 + 8 + 80]);
    assert_eq!(session.outcomes(0), [("Ana", None); 2]);
    session.finish_game();
    assert_eq!(session.outcomes(0), [("Ana", Some(Score::Absent)), ("Ana", None)]);
    assert_eq!(session.outcomes(2), [("Caio", Some(Score::Partial(13))), ("Caio", None)]);
    assert_eq!(session.totals(), [165 + 80 + 80, 13 + 80 + 80]);

    session.set_away(ANA, false);
    session.roll_on(1, &[4]);
    assert_eq!(session.outcomes(0), [("Ana", None); 2], "she bowls it after all");
}

#[test]
fn a_game_belongs_to_whoever_began_it() {
    let mut session = doubles();
    session.set_away(DAVI, true);
    session.roll_on(1, &[4, 4]);
    session.run(substitute(ANA, "Eva")).unwrap();
    session.run(substitute(BIA, "Fê")).unwrap();
    session.finish_game();
    session.run(substitute(DAVI, "Gil")).unwrap();
    assert_eq!(session.outcomes(0), [("Ana", Some(Score::Partial(80))), ("Eva", None)]);
    assert_eq!(session.outcomes(1), [("Fê", Some(Score::Bowled(80))), ("Fê", None)]);
    assert_eq!(session.outcomes(3), [("Davi", Some(Score::Absent)), ("Gil", None)]);

    let players = [5, 6].map(|id| Player { handicap: 7, ..session.player(PlayerId::new(id)).unwrap().clone() });
    session.run(Command::SetTerms(Terms { sides: vec![SideTerms::default(); 2], players: players.into() })).unwrap();
    assert_eq!(Vec::from_iter(session.current_lines().map(|line| line.handicap)), [40, 7, 40, 40]);
}

#[test]
fn a_substitution_can_be_taken_back_and_gives_nobody_two_places() {
    let mut session = doubles();
    session.roll_on(1, &[4, 4]);
    assert_eq!(session.run(substitute(ANA, "caio")), Err(Error::AlreadyInMatch));
    session.run(substitute(ANA, "Eva")).unwrap();
    session.run(substitute(PlayerId::new(5), "Ana")).unwrap();
    session.finish_game();
    assert_eq!(session.outcomes(0), [("Ana", Some(Score::Bowled(80))), ("Ana", None)]);
    session.run(Command::StartNextGame).unwrap();
    session.finish_game();
    assert_eq!(session.run(substitute(BIA, "Eva")), Err(Error::FixedLength));
}

#[test]
fn practice_counts_for_nothing_and_ends_for_good_with_the_first_ball() {
    let mut session = doubles();
    session.run(Command::SetPractice(true)).unwrap();
    session.roll_on(1, &[10; 30]);
    session.run(Command::SetPractice(false)).unwrap();
    assert_eq!(session.frames_begun(), 0);
    session.roll_on(1, &[3]);
    assert_eq!(session.run(Command::SetPractice(true)), Err(Error::MatchBegun));
}

#[test]
fn a_guest_changes_no_average_or_handicap_and_nobody_changes_the_places() {
    let mut session = doubles();
    let update = |handicap| Command::UpdatePlayer(ANA, PlayerChange { handicap: Some(handicap), ..Default::default() });
    let helped = |handicap| Command::Substitute {
        player: ANA,
        substitute: NewPlayer { handicap, ..newcomer("Eva") },
        from_next_game: false,
    };
    session.run(Command::UpdateOptions(Options { limited_guests: Some(false), ..Default::default() })).unwrap();
    for handicap in [Handicap::Pins(90), Handicap::FromAverage(100)] {
        for command in [update(handicap), helped(handicap)] {
            assert!(matches!(session.as_guest(Time(0), command), Err(Error::GuestLimited(_))));
        }
    }
    assert_eq!(session.run(update(Handicap::Pins(90))), Err(Error::FixedTerms));
    assert_eq!(session.run(Command::AddPlayer(newcomer("Eva"))), Err(Error::FixedPlaces));
    assert_eq!(session.run(Command::Reorder(vec![CAIO, BIA, ANA, DAVI])), Err(Error::NotAnOrder));
    session.as_guest(Time(0), Command::Reorder(vec![BIA, ANA, CAIO, DAVI])).unwrap();
    session.as_guest(Time(0), substitute(CAIO, "Eva")).unwrap();
    assert_eq!(session.names_up(), ["Bia", "Eva"]);
}
