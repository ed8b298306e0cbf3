//! What the lanes do to a bowler's figures.

use boliche_proto::{
    lane::v1::*,
    scoring::v1::{Ball, Discipline},
};

use super::{NINES, PERFECT, alone, bowl, settled};
use crate::support::{Party, Server, ball, control, new_bowler};
use boliche_proto::bowler::v1::{Figures, GetFiguresRequest, Leave};

async fn figures(server: &Server, id: &str) -> (Figures, Vec<Discipline>) {
    let request = GetFiguresRequest { bowler_id: id.into(), ..Default::default() };
    let reply = server.bowlers().get_figures(request).await.unwrap().into_inner();
    (reply.figures.clone().unwrap(), reply.disciplines().collect())
}

#[tokio::test]
async fn figures_follow_corrections_undoing_relinking_and_resuming() {
    let server = Server::start(&[]);
    let (ana, bia) = (new_bowler(&server.bowlers(), "Ana").await, new_bowler(&server.bowlers(), "Bia").await);
    let mut party = bowl(&server, 1, &ana, &NINES).await;
    for _ in 0..2 {
        party.start_next_game(Default::default()).await.unwrap();
        party.bowl(&PERFECT).await;
    }
    assert_eq!(settled(&server, &ana).await, (3, 230, 300));
    assert_eq!(figures(&server, &ana).await.0.high_series, 690);

    let leaving = |pins: &[i32]| Ball { standing: pins.into(), ..Default::default() };
    let player_id = party.player_id(0);
    for (frame, balls) in
        [(1, [leaving(&[7, 10]), ball(2)]), (2, [leaving(&[7, 10]), ball(1)]), (3, [leaving(&[5]), ball(0)])]
    {
        let correction = CorrectFrameRequest {
            player_id: player_id.clone(),
            game: 1,
            frame,
            balls: balls.into(),
            ..Default::default()
        };
        party.correct_frame(correction).await.unwrap();
    }
    party.undo_roll(Default::default()).await.unwrap();
    assert_eq!(settled(&server, &ana).await, (2, 199, 300));
    let (corrected, _) = figures(&server, &ana).await;
    let leave = |standing: &[i32], split, chances, spares| Leave { standing: standing.into(), split, chances, spares };
    assert_eq!(
        (corrected.high_series, corrected.leaves),
        (0, vec![leave(&[7, 10], true, 2, 1), leave(&[5], false, 1, 0)])
    );

    let link = |id: &str| UpdatePlayerRequest {
        player_id: player_id.clone(),
        bowler_id: Some(id.into()),
        ..Default::default()
    };
    party.update_player(link(&bia)).await.unwrap();
    assert_eq!([settled(&server, &ana).await, settled(&server, &bia).await], [(0, 0, 0), (2, 199, 300)]);

    party.close_session(Default::default()).await.unwrap();
    control!(server, party, resume_session, ResumeSessionRequest { lane: 2 }).unwrap();
    party.bowl(&[9]).await;
    assert_eq!(settled(&server, &bia).await, (3, 232, 300));
    party.update_player(link("not/an id")).await.unwrap();
    assert_eq!(settled(&server, &bia).await, (0, 0, 0));
}

#[tokio::test]
async fn no_tap_games_demos_and_other_disciplines_stay_out_of_the_average() {
    let server = Server::start(&[]);
    let id = new_bowler(&server.bowlers(), "Ana").await;
    let mut no_tap = alone(1, &id, &[9; 12]);
    no_tap.players[0].no_tap = 9;
    let mut handicapped = alone(2, &id, &NINES);
    handicapped.players[0].handicap = 50;
    let candlepin =
        |lane| OpenSessionRequest { discipline: Discipline::Candlepin.into(), ..alone(lane, &id, &[2; 30]) };
    let demo = OpenSessionRequest { demo: true, ..alone(3, &id, &PERFECT) };
    for request in [no_tap, handicapped, demo, candlepin(4), candlepin(5), candlepin(6)] {
        Party::open_with(server.lanes(), request).await.unwrap();
    }
    assert_eq!(settled(&server, &id).await, (1, 90, 90));
    let (commonest, disciplines) = figures(&server, &id).await;
    assert_eq!((commonest.games, commonest.average), (3, 60));
    assert_eq!(disciplines, [Discipline::Candlepin, Discipline::TenPin]);
}
