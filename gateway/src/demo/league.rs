//! A simulated league, half played, whose next matches are bowled one after another on one pair.

use boliche_proto::{
    lane::v1::{GetSessionRequest, RecordRollRequest, StartNextGameRequest},
    league::v1::{league_service_client::LeagueServiceClient, *},
};
use boliche_runtime::Channel;
use jiff::{Timestamp, ToSpan, tz::TimeZone};
use rand::seq::SliceRandom;
use tonic::{Code, Status};

use super::{Lanes, NAMES, bowler::Skill, party, pause, request_id, retry};

type Leagues = LeagueServiceClient<Channel>;

const TEAMS: [&str; 6] = ["Pinos de Ouro", "Canaleta FC", "Os Turkeys", "Spare Parts", "Bola Oito", "Split Seconds"];
const TEAM_SIZE: usize = 4;
const WEEKS: i32 = 10;
const WEEKS_PLAYED: i32 = 5;
/// The first pair that the simulated parties leave free.
const LANE: i32 = 3;
/// The first match is in its second game when the visitor arrives.
const HEAD_START: usize = 190;

/// Archives what an earlier run left, which deletes it; then plays, if `playing`.
pub(super) async fn renew(leagues: Option<Channel>, lanes: &Lanes, playing: bool) {
    let Some(leagues) = leagues.map(Leagues::new) else { return };
    loop {
        retry(|| clear(leagues.clone())).await.ok();
        if !playing {
            return;
        }
        play(&leagues, lanes).await.ok();
        pause(60.0).await;
    }
}

async fn clear(mut leagues: Leagues) -> Result<(), Status> {
    let current = ListLeaguesRequest { archived: Some(false), page_size: 500, ..Default::default() };
    let all = leagues.list_leagues(current).await?.into_inner();
    for league in all.leagues.into_iter().filter(|league| league.demo) {
        leagues
            .update_league(UpdateLeagueRequest { league_id: league.id, archived: Some(true), ..Default::default() })
            .await?;
    }
    Ok(())
}

async fn play(leagues: &Leagues, lanes: &Lanes) -> Result<(), Status> {
    let (league_id, to_bowl) = create(leagues.clone()).await?;
    let mut head_start = HEAD_START;
    for (week, lane) in to_bowl {
        let start = StartMatchRequest { league_id: league_id.clone(), week, lane, on_lane: LANE, ..Default::default() };
        let id = loop {
            match retry(|| async { leagues.clone().start_match(start.clone()).await }).await {
                Ok(reply) => break reply.into_inner().session_id,
                // A visitor has the pair, or the venue has none.
                Err(_) => pause(40.0).await,
            }
        };
        while retry(|| bowl(lanes.clone(), &id, head_start == 0)).await.is_ok() {
            head_start = head_start.saturating_sub(1);
        }
        party::close(lanes, &id).await;
        pause(40.0).await;
    }
    Ok(())
}

/// Gives its id, and the week and lane of each match that is still to be bowled.
async fn create(mut leagues: Leagues) -> Result<(String, Vec<(i32, i32)>), Status> {
    let rosters = || (1..).zip(NAMES.chunks(TEAM_SIZE));
    let bowler = |team, name: &str| Bowler {
        key: name.into(),
        team,
        entering_average: Some(average(name)),
        ..Default::default()
    };
    let regulars = rosters().flat_map(|(team, names)| names.iter().map(move |name| bowler(team, name)));
    let season = Season {
        name: "Liga de Quinta".into(),
        teams: (1..).zip(TEAMS).map(|(number, name)| Team { number, name: name.into() }).collect(),
        bowlers: regulars.chain(["Rui", "Vera"].map(|name| bowler(0, name))).collect(),
        ..Default::default()
    };
    let create =
        CreateLeagueRequest { season: Some(season), demo: true, request_id: request_id(), ..Default::default() };
    let league_id = leagues.create_league(create).await?.into_inner().league.unwrap_or_default().id;
    let first_date =
        TimeZone::UTC.to_datetime(Timestamp::now()).date().saturating_sub(WEEKS_PLAYED.weeks()).to_string();
    let plan = MakeScheduleRequest {
        league_id: league_id.clone(),
        weeks: WEEKS,
        first_lane: LANE,
        first_date,
        ..Default::default()
    };
    let mut to_bowl = Vec::new();
    for mut week in leagues.make_schedule(plan).await?.into_inner().weeks {
        if week.number > WEEKS_PLAYED {
            to_bowl.extend(week.matches.iter().map(|each| (week.number, each.lane)));
            continue;
        }
        for side in week.matches.iter_mut().flat_map(|each| &mut each.sides) {
            side.lines = rosters()
                .filter(|(team, _)| *team == side.team)
                .flat_map(|(_, names)| names)
                .map(|name| line(name))
                .collect();
        }
        leagues
            .set_week(SetWeekRequest { league_id: league_id.clone(), week: Some(week), ..Default::default() })
            .await?;
    }
    leagues
        .update_league(UpdateLeagueRequest {
            league_id: league_id.clone(),
            published: Some(true),
            ..Default::default()
        })
        .await?;
    Ok((league_id, to_bowl))
}

fn average(name: &str) -> i32 {
    Skill::of(name).average()
}

fn line(name: &str) -> Line {
    let game = |_| Score { pins: average(name) + rand::random_range(-35..=35), ..Default::default() };
    Line { bowler: name.into(), games: (0..3).map(game).collect(), ..Default::default() }
}

/// Takes the next step of the match, on either lane. It is over when the service refuses one.
async fn bowl(mut lanes: Lanes, id: &str, is_paced: bool) -> Result<(), Status> {
    let wait = |seconds| pause(if is_paced { seconds } else { 0.0 });
    wait(3.0).await;
    let session_id = id.to_owned();
    let session = lanes.get_session(GetSessionRequest { session_id: session_id.clone() }).await?.into_inner().session;
    let session = session.unwrap_or_default();
    let (game, mut pair) = (session.game.unwrap_or_default(), session.fixture.unwrap_or_default().lanes);
    pair.shuffle(&mut rand::rng());
    let roll = pair.iter().find_map(|lane| {
        let up = game.lines.iter().find(|line| line.player_id == lane.up_player_id)?;
        let ball = Some(Skill::of(&up.name).bowl(up.scorecard.as_ref()?.next_ball.as_ref()?));
        let (session_id, expected_revision) = (session_id.clone(), Some(session.revision));
        Some(RecordRollRequest { session_id, lane: lane.number, ball, expected_revision, ..Default::default() })
    });
    let outcome = match roll {
        Some(roll) => lanes.record_roll(roll).await.map(drop),
        None => {
            wait(20.0).await;
            let expected_revision = Some(session.revision);
            lanes
                .start_next_game(StartNextGameRequest { session_id, expected_revision, ..Default::default() })
                .await
                .map(drop)
        }
    };
    // A visitor may have changed the game first, at a keypad.
    outcome.or_else(|status| if status.code() == Code::Aborted { Ok(()) } else { Err(status) })
}
