//! Five-pin on a lane.

use boliche_proto::{
    lane::v1::*,
    scoring::v1::{Ball, Discipline},
    venue::v1::GetVenueRequest,
};

use crate::support::{Party, Server, blamed, players};

#[tokio::test]
async fn five_pin_has_its_own_scale_for_handicaps_and_the_days_best_and_outlasts_a_restart() {
    let mut server = Server::start(&[]);
    let bea = NewPlayer { name: "Bea".into(), average: Some(350), ..Default::default() };
    let request = OpenSessionRequest {
        lane: 1,
        players: [players(&["Ana"]), vec![bea]].concat(),
        discipline: Discipline::FivePin.into(),
        handicap_basis: Some(HandicapBasis { base: 450, percent: 50 }),
        rolls: vec![15; 21],
        ..Default::default()
    };
    let as_ten_pin = OpenSessionRequest { discipline: 0, ..request.clone() };
    assert_eq!(blamed(server.lanes().open_session(as_ten_pin).await), "handicap_basis.base");
    let mut party = Party::open_with(server.lanes(), request).await.unwrap();
    let fouled = Ball { standing: vec![1, 5], foul: true, ..Default::default() };
    for ball in [fouled, Ball { cleared: true, ..Default::default() }] {
        party.record_roll(RecordRollRequest { ball: Some(ball), ..Default::default() }).await.unwrap();
    }
    party.bowl(&[2]).await;
    assert_eq!(party.standings(), [(450, 1, Title::Perfect), (388 + 50, 2, Title::Loser)]);
    assert!(party.board()[1].contains("[AF, /, 2]"));

    let mut ten_pin = Party::open(server.lanes(), 2, &["Caio"], &[1; 20]).await;
    let handicap = |pins| UpdatePlayerRequest { player_id: "p1".into(), handicap: Some(pins), ..Default::default() };
    assert_eq!(blamed(ten_pin.update_player(handicap(301)).await), "handicap");
    assert_eq!(blamed(party.update_player(handicap(451)).await), "handicap");
    let no_tap = UpdatePlayerRequest { no_tap: Some(9), ..handicap(0) };
    assert_eq!(blamed(party.update_player(no_tap).await), "no_tap");
    party.update_player(handicap(450)).await.unwrap();

    server.restart();
    party.client = server.lanes();
    assert_eq!(party.read().await.unwrap(), party.session);
    let venue = server.venue().get_venue(GetVenueRequest::default()).await.unwrap().into_inner().venue.unwrap();
    assert_eq!(venue.lanes[0].frames_in_game, 10);
    let scores = |games: &[BestGame]| Vec::from_iter(games.iter().map(|game| game.scratch));
    assert_eq!((scores(&venue.best_games), scores(&venue.best_five_pin_games)), (vec![20], vec![450, 388]));
}
