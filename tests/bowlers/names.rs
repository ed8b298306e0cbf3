//! Creating, finding, renaming and merging.

use tonic::Code;

use super::*;
use crate::support::{Data, blamed};

async fn names(client: &Bowlers, query: &str) -> String {
    Vec::from_iter(find(client, query).await.into_iter().map(|bowler| bowler.name)).join(", ")
}

async fn bowlers_are_found_by_the_start_of_any_word(data: Data) {
    let server = data.serve();
    let mut client = server.bowlers();
    for name in ["Zé d’Ávila", "Anabela", "Ana Antunes", "João Anão", "ana", "ana", "美咲", "100%"] {
        new_bowler(&client, name).await;
    }
    assert_eq!(names(&client, "").await, "100%, ana, ana, Ana Antunes, Anabela, João Anão, Zé d’Ávila, 美咲");
    for (query, found) in [
        ("AN", "ana, ana, Ana Antunes, Anabela, João Anão"),
        ("avi", "Zé d’Ávila"),
        (" anão  JO ", "João Anão"),
        ("an ant", "Ana Antunes"),
        ("美", "美咲"),
        ("bela", ""),
        ("%", ""),
    ] {
        assert_eq!(names(&client, query).await, found, "{query}");
    }
    // Each of these letters folds into four words.
    let longest = "\u{FDFA}".repeat(40);
    let bowler_id = new_bowler(&client, &longest).await;
    assert_eq!(names(&client, "\u{FDFA}").await, longest);
    let rename = UpdateBowlerRequest { bowler_id, name: Some(" Bia ".into()), ..Default::default() };
    client.update_bowler(rename).await.unwrap();
    assert_eq!([names(&client, "b").await, names(&client, "\u{FDFA}").await], ["Bia", ""]);
}

#[tokio::test]
async fn bowlers_are_found_on_sqlite() {
    bowlers_are_found_by_the_start_of_any_word(Data::sqlite()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn bowlers_are_found_on_postgres() {
    bowlers_are_found_by_the_start_of_any_word(Data::postgres()).await;
}

#[tokio::test]
async fn merged_ids_keep_working_and_their_games_count_for_the_one_who_is_kept() {
    let server = Server::start(&[]);
    let mut client = server.bowlers();
    let (a, b, c) = (new_bowler(&client, "A").await, new_bowler(&client, "B").await, new_bowler(&client, "C").await);
    bowl(&server, 1, &a, &PERFECT).await;
    bowl(&server, 2, &c, &NINES).await;
    assert_eq!(merge(&client, &a, &b, "first").await.unwrap().id, b);
    assert_eq!(merge(&client, &b, &c, "").await.unwrap().merged_ids, [&*b, &*a]);
    assert_eq!(merge(&client, &a, &b, "first").await.unwrap().id, c);
    bowl(&server, 3, &a, &NINES).await;
    assert_eq!(settled(&server, &a).await, (3, 160, 300));
    let listed = Vec::from_iter(find(&client, "").await.into_iter().map(|it| (it.id, it.games, it.average)));
    assert_eq!(listed, [(c.clone(), 3, 160)]);

    let (mut scores, mut request) =
        (Vec::new(), ListGamesRequest { bowler_id: b.clone(), page_size: 1, ..Default::default() });
    for _ in 0..3 {
        let page = client.list_games(request.clone()).await.unwrap().into_inner();
        scores.push(page.games[0].scratch);
        request.page_token = page.next_page_token;
    }
    assert_eq!((scores, &*request.page_token), (vec![90, 90, 300], ""));

    let rename = |expected_revision| UpdateBowlerRequest {
        bowler_id: a.clone(),
        name: Some("Cê".into()),
        expected_revision,
        ..Default::default()
    };
    assert_eq!(refused(client.update_bowler(rename(Some(1))).await), (Code::Aborted, "STALE_REVISION".into()));
    client.update_bowler(rename(Some(2))).await.unwrap();
    assert_eq!(get(&client, &c).await.unwrap().name, "Cê");
    assert_eq!(refused(merge(&client, &c, &a, "").await).1, "CONFLICTING_FIELDS");
    assert_eq!(refused(merge(&client, &a, &c, "").await).1, "BOWLER_CLOSED");
}

#[tokio::test]
async fn bad_requests_name_their_field_and_a_repeat_adds_nobody() {
    let server = Server::start(&[]);
    let mut client = server.bowlers();
    let create =
        |name: &str| CreateBowlerRequest { name: name.into(), request_id: "once".into(), ..Default::default() };
    assert_eq!(blamed(client.create_bowler(create(" ")).await), "name");
    let with_games = CreateBowlerRequest { demo_games: vec![DemoGame::default()], ..create("Ana") };
    assert_eq!(blamed(client.create_bowler(with_games).await), "demo_games");
    let ana = client.create_bowler(create("Ana")).await.unwrap().into_inner();
    assert_eq!(client.create_bowler(create("Ana")).await.unwrap().into_inner(), ana);
    assert_eq!(refused(client.create_bowler(create("Bia")).await).1, "REQUEST_ID_REUSED");

    let id = ana.bowler.unwrap().id;
    assert_eq!(refused(get(&client, "nobody").await), (Code::NotFound, "BOWLER_NOT_FOUND".into()));
    assert_eq!(blamed(merge(&client, &id, "", "").await), "into_bowler_id");
    let remove = RemoveBowlerRequest { bowler_id: id.clone(), ..Default::default() };
    assert_eq!(refused(client.remove_bowler(remove).await).1, "BOWLER_NOT_REMOVABLE");
    for (request, field) in [
        (ListBowlersRequest { query: "a b c d e f".into(), ..Default::default() }, "query"),
        (ListBowlersRequest { page_token: format!("{id}_\0"), ..Default::default() }, "page_token"),
        (ListBowlersRequest { discipline: 99, ..Default::default() }, "discipline"),
    ] {
        assert_eq!(blamed(client.list_bowlers(request).await), field);
    }
    for (first, last, field) in
        [("2030-02-30", "", "filter.first_date"), ("2030-01-02", "2030-01-01", "filter.last_date")]
    {
        let filter = Some(Filter { discipline: 0, first_date: first.into(), last_date: last.into() });
        let request = GetFiguresRequest { bowler_id: id.clone(), filter, max_leaves: 0 };
        assert_eq!(blamed(client.get_figures(request).await), field);
    }
}
