//! How soon a game that is corrected on the lanes shows in the standings of a large league.

use std::time::Instant;

use boliche_proto::{lane::v1 as lane, league::v1::*};

use crate::support::{Server, ball, largest_season, next};

const CORRECTIONS: usize = 100;

pub(crate) async fn run() {
    let (server, mut season) = (Server::start(&[]), largest_season());
    let last = season.weeks.last_mut().unwrap();
    last.matches.iter_mut().flat_map(|each| &mut each.sides).for_each(|side| side.lines.clear());
    let (week, mut leagues, mut lanes) = (last.number, server.leagues(), server.lanes());
    let created = leagues.create_league(CreateLeagueRequest { season: Some(season), ..Default::default() }).await;
    let league_id = created.unwrap().into_inner().league.unwrap().id;
    let start = StartMatchRequest { league_id: league_id.clone(), week, lane: 1, ..Default::default() };
    let session_id = leagues.start_match(start).await.unwrap().into_inner().session_id;
    let roll = |lane| lane::RecordRollRequest { lane, ball: Some(ball(4)), ..Default::default() };
    while lanes.record_roll(roll(1)).await.is_ok() | lanes.record_roll(roll(2)).await.is_ok() {}

    let view = Some(View { detail: Detail::Standings.into(), ..Default::default() });
    let mut watch = leagues.watch_league(WatchLeagueRequest { league_id, view }).await.unwrap().into_inner();
    let mut times = Vec::new();
    for pins in [1, 2].into_iter().cycle().take(CORRECTIONS) {
        let (session_id, player_id, balls) = (session_id.clone(), "p1".into(), vec![ball(pins), ball(0)]);
        let sent = Instant::now();
        let correction = lane::CorrectFrameRequest { session_id, player_id, frame: 1, balls, ..Default::default() };
        lanes.correct_frame(correction).await.unwrap();
        // 59 weeks of five series of 450, and tonight's five games of 80.
        let expected = 59 * 5 * 450 + 5 * 80 - 8 + pins;
        let shows =
            |results: Results| results.standings.iter().any(|row| (row.team, row.scratch_pins) == (1, expected));
        while !shows(next(&mut watch).await.league.unwrap().results.unwrap()) {}
        times.push(sent.elapsed());
    }
    times.sort();
    println!(
        "  from a correction to the standings: median {:.0?}, slowest {:.0?}",
        times[CORRECTIONS / 2],
        times[CORRECTIONS - 1]
    );
}
