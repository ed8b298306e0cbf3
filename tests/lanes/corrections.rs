//! Corrections, undo, and the history that keeps both.

use boliche_proto::lane::v1::*;
use tonic::Status;

use crate::support::{Party, Server, ball, blamed, refused, rolls_of};

async fn correct(party: &mut Party, (game, player, frame): (i32, usize, i32), rolls: &[i32]) -> Result<(), Status> {
    let (player_id, balls) = (party.player_id(player), rolls.iter().copied().map(ball).collect());
    let reason = "the sensor missed a pin".into();
    party.correct_frame(CorrectFrameRequest { game, player_id, frame, balls, reason, ..Default::default() }).await
}

#[tokio::test]
async fn a_correction_moves_no_other_ball() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Bob", "Ana"], &[9, 0, 4, 5, 3, 4, 2]).await;
    correct(&mut party, (0, 0, 1), &[10]).await.unwrap();
    assert_eq!(party.board(), ["Bob [X], [3, 4]    -> 24 pontos", "Ana [4, 5], [2, _] -> 9  pontos"]);
}

#[tokio::test]
async fn a_correction_must_fit_its_frame() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Bob"], &[9, 0, 4, 5, 3]).await;
    assert_eq!(refused(correct(&mut party, (0, 0, 1), &[5]).await).1, "FRAME_UNFINISHED");
    assert_eq!(refused(correct(&mut party, (0, 0, 1), &[]).await).1, "FRAME_UNFINISHED");
    assert_eq!(refused(correct(&mut party, (0, 0, 1), &[10, 3]).await).1, "FRAME_OVERRUN");
    assert_eq!(refused(correct(&mut party, (0, 0, 3), &[1, 1, 1, 1, 1, 1]).await).1, "FRAME_OVERRUN");
    assert_eq!(refused(correct(&mut party, (2, 0, 1), &[10]).await).1, "GAME_NOT_FOUND");
    assert_eq!(blamed(correct(&mut party, (0, 0, 2), &[4, 7]).await), "balls[1]");
    for frame in [i32::MIN, 0, 4, i32::MAX] {
        assert_eq!(blamed(correct(&mut party, (0, 0, frame), &[10]).await), "frame");
    }
    assert_eq!(party.read().await.unwrap().revision, 1);
}

#[tokio::test]
async fn of_two_players_in_mid_frame_the_one_who_bowled_last_goes_first() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Bob", "Ana"], &[10, 3]).await;
    correct(&mut party, (0, 0, 1), &[9]).await.unwrap();
    assert_eq!(party.up(), "Ana");
    party.bowl(&[4]).await;
    assert_eq!(party.up(), "Bob");
}

#[tokio::test]
async fn a_correction_reopens_the_current_game_but_not_an_earlier_one() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Bob", "Ana"], &[1, 1, 1, 2].repeat(10)).await;
    correct(&mut party, (0, 0, 10), &[1, 9]).await.unwrap();
    assert_eq!(party.up(), "Bob");
    party.bowl(&[0]).await;
    party.start_next_game(Default::default()).await.unwrap();

    assert_eq!(refused(correct(&mut party, (1, 1, 10), &[1, 9]).await).1, "FRAME_UNFINISHED");
    correct(&mut party, (1, 0, 1), &[10]).await.unwrap();
    let standings: Vec<_> = party.earlier_game(1).await.lines.iter().map(|line| (line.total, line.title())).collect();
    assert_eq!(standings, [(38, Title::Winner), (30, Title::Loser)]);
    assert_eq!(party.game().lines[0].series_total, 38);
    assert_eq!(refused(party.undo_roll(Default::default()).await).1, "NOTHING_TO_UNDO");
}

#[tokio::test]
async fn undo_takes_back_balls_and_corrections_and_the_history_keeps_them() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Bob"], &[9, 0]).await;
    correct(&mut party, (0, 0, 1), &[10]).await.unwrap();
    party.bowl(&[3]).await;
    for left in [vec![vec![10]], vec![vec![9, 0]], vec![vec![9]], vec![]] {
        party.undo_roll(Default::default()).await.unwrap();
        assert_eq!(rolls_of(party.game()), [left]);
    }
    assert!(!party.session.can_undo);

    let request = ListChangesRequest { session_id: party.id(), ..Default::default() };
    let changes = party.client.list_changes(request).await.unwrap().into_inner().changes;
    let kinds: Vec<_> = changes.iter().map(Change::kind).collect();
    assert_eq!(kinds[..3], [ChangeKind::Opened, ChangeKind::FrameCorrected, ChangeKind::RollRecorded]);
    assert_eq!(kinds[3..], [ChangeKind::Undone; 4]);
    let correction = &changes[1];
    assert_eq!((&correction.previous_balls[..], &correction.balls[..]), (&[ball(9), ball(0)][..], &[ball(10)][..]));
    assert_eq!((correction.players[0].name.as_str(), correction.reason.as_str()), ("Bob", "the sensor missed a pin"));
    assert!(correction.time.is_some());
}
