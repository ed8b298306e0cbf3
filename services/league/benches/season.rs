//! Recomputes a season of 48 teams of five over 36 weeks, and two that are ten times apart in size.

use boliche_league::score_season;
use boliche_proto::league::v1::*;
use criterion::{BatchSize, Criterion, Throughput, criterion_main};
use rand::{RngExt, SeedableRng, rngs::StdRng};

/// As in the server.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const TEAM_SIZE: i32 = 5;
const GAMES: usize = 3;

/// With points head to head, which cost the most.
fn season(teams: i32, weeks: i32) -> Season {
    let mut random = StdRng::seed_from_u64(1);
    let keys = |team: i32| (1..=TEAM_SIZE).map(move |place| format!("{team}-{place}"));
    let mut side = |team: i32| {
        let mut game = || Score { pins: random.random_range(90..=260), ..Default::default() };
        let line = |bowler| Line {
            bowler,
            average: None,
            relief: None,
            games: std::iter::repeat_with(&mut game).take(GAMES).collect(),
        };
        Side { team, forfeit: false, lines: keys(team).map(line).collect() }
    };
    let week = |number: i32| {
        let pair = |lane: i32| {
            let sides = vec![side(lane), side((lane + 2 * number) % teams + 1)];
            Match { lane, sides, ..Default::default() }
        };
        Week { number, matches: (1..teams).step_by(2).map(pair).collect(), ..Default::default() }
    };
    let points = Some(Points { bowler_game: Some(1.0), bowler_series: Some(1.0), ..Default::default() });
    let bowlers =
        |team| keys(team).map(move |key| Bowler { key, team, entering_average: Some(170), ..Default::default() });
    Season {
        name: String::new(),
        rules: Some(Rules { team_size: Some(TEAM_SIZE), points, ..Default::default() }),
        teams: (1..=teams).map(|number| Team { number, name: String::new() }).collect(),
        bowlers: (1..=teams).flat_map(bowlers).collect(),
        weeks: (1..=weeks).map(week).collect(),
    }
}

fn seasons() {
    let mut criterion = Criterion::default().sample_size(40).configure_from_args();
    let mut group = criterion.benchmark_group("season");
    for (teams, weeks) in [(48, 36), (20, 30), (100, 60)] {
        let request = ScoreSeasonRequest { season: Some(season(teams, weeks)), view: None };
        let is_whole = |results: Results| results.week == weeks && results.more_from_week == 0;
        assert!(score_season(request.clone()).is_ok_and(is_whole), "every week must be scored");
        group.throughput(Throughput::Elements(u64::from((teams * weeks * TEAM_SIZE).unsigned_abs()) * GAMES as u64));
        group.bench_function(format!("{teams} teams, {weeks} weeks"), |bencher| {
            bencher.iter_batched(|| request.clone(), score_season, BatchSize::PerIteration);
        });
    }
    group.finish();
}

criterion_main!(seasons);
