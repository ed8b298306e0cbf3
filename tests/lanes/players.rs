//! Players who come, go, and change.

use boliche_proto::lane::v1::*;
use tonic::{Code, Status};

use crate::support::{Party, Server, players, refused};

async fn add(party: &mut Party, name: &str) -> Result<(), Status> {
    party.add_player(AddPlayerRequest { player: players(&[name]).pop(), ..Default::default() }).await
}

async fn remove(party: &mut Party, player_id: String) -> Result<(), Status> {
    party.remove_player(RemovePlayerRequest { player_id, ..Default::default() }).await
}

#[tokio::test]
async fn a_late_arrival_catches_up() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Bob"], &[10, 10, 3]).await;
    add(&mut party, "Ana").await.unwrap();
    let mut turns = Vec::new();
    for pins in [4, 10, 10, 10, 10] {
        turns.push(party.up().to_owned());
        party.bowl(&[pins]).await;
    }
    assert_eq!(turns, ["Bob", "Ana", "Ana", "Ana", "Bob"]);
}

#[tokio::test]
async fn someone_who_joins_between_games_does_not_hold_up_the_next() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Bob"], &[10; 12]).await;
    add(&mut party, "Ana").await.unwrap();
    assert!(party.session.can_start_next_game);
    party.start_next_game(Default::default()).await.unwrap();
    assert_eq!((party.up(), party.game().lines.len()), ("Bob", 2));
}

#[tokio::test]
async fn a_player_who_is_away_is_passed_over_and_gets_no_rank() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Bob", "Ana"], &[4, 5]).await;
    party.set_away(0, true).await;
    party.bowl(&[10; 12]).await;
    assert_eq!(party.standings(), [(9, 0, Title::Unspecified), (300, 1, Title::Perfect)]);
    assert!(party.game().complete && party.board()[0].starts_with("Ana"));
    party.set_away(0, false).await;
    assert_eq!((party.up(), party.game().lines[1].rank), ("Bob", 0));
}

#[tokio::test]
async fn players_who_share_a_name_keep_their_own_ids() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana", "Ana"], &[1, 2, 3]).await;
    let (first, second) = (party.player_id(0), party.player_id(1));
    let rename = UpdatePlayerRequest { player_id: second.clone(), name: Some("美咲".into()), ..Default::default() };
    party.update_player(rename).await.unwrap();
    assert_eq!(party.board(), ["Ana  [1, 2] -> 3 pontos", "美咲 [3, _] -> 0 pontos"]);

    remove(&mut party, first.clone()).await.unwrap();
    assert_eq!(refused(remove(&mut party, first.clone()).await), (Code::NotFound, "PLAYER_NOT_FOUND".into()));
    assert_eq!(refused(remove(&mut party, second.clone()).await).1, "LAST_PLAYER");
    add(&mut party, "Ana").await.unwrap();
    assert!(party.player_id(0) == second && party.player_id(1) != first);
}

#[tokio::test]
async fn a_finished_line_outlasts_its_player() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["A", "B", "C", "D", "E", "F"], &[10; 72]).await;
    assert_eq!(refused(add(&mut party, "G").await), (Code::FailedPrecondition, "LANE_FULL".into()));
    let leaving = party.player_id(0);
    remove(&mut party, leaving).await.unwrap();
    add(&mut party, "G").await.unwrap();
    let names = |party: &Party| party.game().lines.iter().map(|line| line.name.as_str()).collect::<String>();
    assert_eq!(names(&party), "ABCDEF");
    party.start_next_game(Default::default()).await.unwrap();
    assert_eq!(names(&party), "BCDEFG");
}

#[tokio::test]
async fn undo_never_reopens_the_line_of_a_player_who_has_left() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Bob", "Ana"], &[10; 24]).await;
    let ana = party.player_id(1);
    remove(&mut party, ana).await.unwrap();
    party.undo_roll(Default::default()).await.unwrap();
    assert_eq!(party.standings(), [(270, 0, Title::Unspecified), (300, 0, Title::Unspecified)]);
    party.bowl(&[9]).await;
    assert_eq!(party.standings(), [(299, 2, Title::Loser), (300, 1, Title::Perfect)]);
}

#[tokio::test]
async fn a_new_handicap_holds_at_once_and_a_new_no_tap_waits_for_a_fresh_line() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Bob", "Ana"], &[9, 0]).await;
    for player_id in [party.player_id(0), party.player_id(1)] {
        let change = UpdatePlayerRequest { player_id, handicap: Some(20), no_tap: Some(9), ..Default::default() };
        party.update_player(change).await.unwrap();
    }
    party.bowl(&[9]).await;
    assert_eq!(party.board(), ["Bob [9, -], [_, _] -> 29 pontos", "Ana [X],           -> 20 pontos"]);
}
