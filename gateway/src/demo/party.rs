//! One simulated party after another on a lane.

use boliche_proto::lane::v1::*;
use jiff::Timestamp;
use tonic::{Code, Status};

use super::{Lanes, bowler::Skill, names, pause, request_id, retry};

/// What the parties of each lane buy in turn; those with no minutes buy games. The shortest soon show the warning.
pub(super) const MINUTES: [i32; 8] = [20, 0, 4, 45, 0, 7, 60, 0];

/// How long a party whose time is up lingers, so that the desk shows some overtime.
const OVERTIME_SECONDS: i64 = 90;

pub(super) async fn keep_busy(lanes: Lanes, lane: i32, minutes: i32) {
    // The first party is under way when the visitor arrives.
    let mut head_start = rand::random_range(1..8);
    loop {
        if let Ok(session) = open(&lanes, lane, minutes, head_start).await {
            while retry(|| bowl(lanes.clone(), &session.id)).await.is_ok() {}
            close(&lanes, &session.id).await;
        }
        head_start = 0;
        // Long enough for a visitor who closed the lane to take it.
        pause(40.0).await;
    }
}

async fn open(lanes: &Lanes, lane: i32, minutes_bought: i32, frames_bowled: usize) -> Result<Session, Status> {
    let names = names(rand::random_range(2..=6));
    let rolls = (0..frames_bowled).flat_map(|_| &names).flat_map(|name| Skill::of(name).frame()).collect();
    let players = names.into_iter().map(|name| NewPlayer { name, ..NewPlayer::default() }).collect();
    let request = OpenSessionRequest {
        lane,
        players,
        rolls,
        games_bought: if minutes_bought > 0 { 0 } else { 2 },
        minutes_bought,
        demo: true,
        request_id: request_id(),
        ..Default::default()
    };
    let reply = retry(|| async { lanes.clone().open_session(request.clone()).await }).await?;
    Ok(reply.into_inner().session.unwrap_or_default())
}

/// Takes the next step of the session. The party leaves when the service refuses one, or its time is up.
async fn bowl(mut lanes: Lanes, id: &str) -> Result<(), Status> {
    pause(4.0).await;
    let session_id = id.to_owned();
    let reply = lanes.get_session(GetSessionRequest { session_id: session_id.clone() }).await?;
    let session = reply.into_inner().session.unwrap_or_default();
    let overtime = session.end_time.map(|end| Timestamp::now().as_second() - end.seconds).filter(|&over| over >= 0);
    if overtime.is_some_and(|over| over > OVERTIME_SECONDS) {
        return Err(Status::failed_precondition("the party's time is up"));
    }
    // Its balls are recorded as staff's, which nothing would refuse.
    let held_up = session.parked || session.clock.is_some_and(|clock| clock.stopped) || overtime.is_some();
    if held_up && session.close_time.is_none() {
        return Ok(());
    }
    let (game, expected_revision) = (session.game.unwrap_or_default(), Some(session.revision));
    let up = game.lines.iter().find(|line| line.player_id == game.up_player_id);
    let outcome =
        match up.and_then(|line| Some(Skill::of(&line.name).bowl(line.scorecard.as_ref()?.next_ball.as_ref()?))) {
            Some(ball) => {
                let roll = RecordRollRequest { session_id, ball: Some(ball), expected_revision, ..Default::default() };
                lanes.record_roll(roll).await.map(drop)
            }
            None => {
                pause(15.0).await;
                lanes
                    .start_next_game(StartNextGameRequest { session_id, expected_revision, ..Default::default() })
                    .await
                    .map(drop)
            }
        };
    match outcome {
        // A visitor changed the game first, at this lane's keypad.
        Err(status) if status.code() == Code::Aborted => Ok(()),
        outcome => outcome,
    }
}

pub(super) async fn close(lanes: &Lanes, id: &str) {
    let request = CloseSessionRequest { session_id: id.to_owned(), ..Default::default() };
    retry(|| async { lanes.clone().close_session(request.clone()).await }).await.ok();
}
