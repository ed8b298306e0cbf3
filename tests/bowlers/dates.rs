//! Spans of dates, by the venue's clocks.

use super::*;
use crate::support::{Clocked, Data, until};

/// The figures' games, the scores listed, and the trend's dates.
async fn between(server: &Server, id: &str, first: &str, last: &str) -> (i32, Vec<i32>, Vec<String>) {
    let (bowler_id, mut client) = (id.to_owned(), server.bowlers());
    let filter = Some(Filter { discipline: 0, first_date: first.into(), last_date: last.into() });
    let games = ListGamesRequest { bowler_id: bowler_id.clone(), filter: filter.clone(), ..Default::default() };
    let games = client.list_games(games).await.unwrap().into_inner().games;
    let figures = client.get_figures(GetFiguresRequest { bowler_id, filter, max_leaves: 0 }).await.unwrap();
    let figures = figures.into_inner().figures.unwrap();
    let dates = figures.trend.unwrap().points.into_iter().map(|point| point.date).collect();
    (figures.games, games.iter().map(|game| game.scratch).collect(), dates)
}

#[tokio::test]
async fn a_game_belongs_to_the_venues_day_even_after_a_change_of_zone() {
    let data = Data::sqlite();
    let serve = |zone| Server::start(&[&["--time-zone", zone][..], &data.flags()].concat());
    let id = new_bowler(&serve("UTC").bowlers(), "Ana").await;
    let past = Clocked::start(&data, 9, "UTC", jiff::Timestamp::UNIX_EPOCH).await;
    let times = ["2021-06-15T12:00Z", "2022-01-01T02:00Z", "2022-03-10T12:00Z", "2023-07-01T12:00Z"];
    for (pins, time) in (1..).zip(times) {
        past.set(time.parse().unwrap());
        past.lanes().open_session(alone(pins, &id, &[pins; 20])).await.unwrap();
    }
    past.storage.close().await;

    let server = serve("America/Sao_Paulo");
    assert_eq!(settled(&server, &id).await, (4, 50, 80));
    let dates = ["2021-06-15", "2021-12-31"].map(String::from).into();
    assert_eq!(between(&server, &id, "", "2021-12-31").await, (2, vec![40, 20], dates));
    for (first, last, scores) in [
        ("2022-01-01", "", vec![80, 60]),
        ("2021-06-16", "2023-06-30", vec![60, 40]),
        ("2022-03-10", "2022-03-10", vec![60]),
        ("2020-02-29", "9999-12-31", vec![80, 60, 40, 20]),
        ("2023-07-02", "", vec![]),
    ] {
        let (games, listed, _) = between(&server, &id, first, last).await;
        assert_eq!((usize::try_from(games).unwrap(), listed), (scores.len(), scores), "{first} to {last}");
    }

    drop(server);
    let server = serve("UTC");
    until("the days are those of the new zone", async || {
        between(&server, &id, "2022-01-01", "2022-01-01").await.1 == [40]
    })
    .await;
    assert_eq!(settled(&server, &id).await, (4, 50, 80));
}
