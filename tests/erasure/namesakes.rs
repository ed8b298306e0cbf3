//! People stay apart, and play goes on.

use boliche_proto::{erasure::v1::ErasePersonRequest, lane::v1::*};

use super::{
    erase, named, preview,
    venue::{NAME, her_season},
};
use crate::{
    match_night::OnPair,
    support::{Party, Server, next, players},
};

fn names(session: &Session) -> Vec<&str> {
    session.players.iter().map(|player| player.name.as_str()).collect()
}

#[tokio::test]
async fn only_the_chosen_ana_goes_and_her_party_bowls_on() {
    let server = Server::start(&[]);
    let opening = OpenSessionRequest {
        lane: 1,
        players: players(&["Ana", "Bia", "Ana Lima"]),
        request_id: "opening".into(),
        ..Default::default()
    };
    let mut hers = Party::open_with(server.lanes(), opening.clone()).await.unwrap();
    let mut other = Party::open(server.lanes(), 2, &["ANA", "Caio"], &[]).await;
    hers.bowl(&[3]).await;
    let mut states = server.lanes().watch_lane(WatchLaneRequest { lane: 1 }).await.unwrap().into_inner();

    let found = preview(&server, named("ana")).await;
    let shown =
        found.iter().map(|record| format!("{} with {}", record.texts.join(", "), record.other_names.join(", ")));
    assert_eq!(Vec::from_iter(shown), ["Ana with Bia, Ana Lima", "ANA with Caio"]);

    // Even one request id does not give two people one alias.
    let mut aliases = Vec::new();
    for name in ["Ana", "Bia"] {
        let request = ErasePersonRequest { record_ids: vec![hers.id()], request_id: "same".into(), ..named(name) };
        aliases.extend(erase(&server, request).await.unwrap().into_iter().map(|record| record.alias));
    }
    assert_ne!(aliases[0], aliases[1]);
    let expected = [&aliases[0], &aliases[1], "Ana Lima"];
    while names(&next(&mut states).await.session.unwrap()) != expected {}
    assert_eq!(names(&other.read().await.unwrap()), ["ANA", "Caio"]);

    let repeat = Party::open_with(server.lanes(), opening).await.unwrap().session;
    assert_eq!((names(&repeat), repeat.revision), (expected.to_vec(), 2));
    hers.undo_roll(UndoRollRequest { expected_revision: Some(2), ..Default::default() }).await.unwrap();
    hers.bowl(&[10, 4]).await;
    assert_eq!(names(&hers.session), expected);
}

#[tokio::test]
async fn her_games_stay_hers_when_a_match_and_its_league_get_different_aliases() {
    let server = Server::start(&[]);
    let pair = OnPair::start(&server, her_season()).await;
    for id in [&pair.league.id, &pair.id] {
        erase(&server, ErasePersonRequest { record_ids: vec![id.clone()], ..named(NAME) }).await.unwrap();
    }
    let before = pair.league.get().await.season.unwrap().bowlers;
    pair.finish_game(5).await;
    pair.comes_to(&[&[300], &[300], &[50], &[50]]).await;
    let season = pair.league.get().await.season.unwrap();
    assert_eq!(season.bowlers, before);
    assert_eq!(season.weeks[0].matches[0].sides[0].lines[0].bowler, before[0].key);
    assert_eq!(preview(&server, named(NAME)).await, []);
}
