//! A season at the limits.

use boliche_proto::league::v1::*;

/// 100 teams of five over 60 weeks, with keys as long as a UUID.
pub(crate) fn largest_season() -> Season {
    let keys = |team: i32| (0..5).map(move |place| format!("{:036}", team * 5 + place));
    let line = |bowler| Line {
        bowler,
        relief: None,
        average: None,
        games: vec![Score { pins: 150, ..Default::default() }; 3],
    };
    let side = |team| Side { team, forfeit: false, lines: keys(team).map(line).collect() };
    let pair = |lane| Match { lane, sides: vec![side(lane), side(lane + 1)], ..Default::default() };
    let matches = Vec::from_iter((1..100).step_by(2).map(pair));
    Season {
        name: String::new(),
        rules: Some(Rules { team_size: Some(5), ..Default::default() }),
        teams: (1..=100).map(|number| Team { number, name: String::new() }).collect(),
        bowlers: (1..=100)
            .flat_map(|team| keys(team).map(move |key| Bowler { key, team, ..Default::default() }))
            .collect(),
        weeks: (1..=60).map(|number| Week { number, matches: matches.clone(), ..Default::default() }).collect(),
    }
}
