//! A crowd bowls on the PostgreSQL overlay while its parts fail, one after the other.

use std::sync::atomic::Ordering::Relaxed;

use futures_util::future::try_join_all;
use tokio::time::timeout;

use super::{
    crowd::{Crowd, LANES},
    guarantees,
    stack::{Container, Stack, until},
};
use crate::support::WAIT_LIMIT;

// The crowd has a thread of its own, since the test's thread blocks on Docker.
#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs Docker"]
async fn the_guarantees_hold_while_replicas_and_the_database_fail() {
    let stack = Stack::new().with_postgres().up();
    let crowd = Crowd::new(&stack);
    let lanes: Vec<_> = (0..LANES).map(|lane| tokio::spawn(crowd.clone().bowl(lane))).collect();
    for lane in 0..LANES {
        tokio::spawn(crowd.clone().watch_lane(lane));
    }

    cause_faults(&stack, &crowd).await;

    crowd.leaving.store(true, Relaxed);
    let verdict = async {
        let parties: Vec<_> = try_join_all(lanes).await.unwrap().into_iter().flatten().collect();
        eprintln!("{} parties bowled; refusals: {:?}", parties.len(), crowd.refusals.lock().unwrap());
        guarantees::every_ball_is_stored_once_and_in_order(&crowd, &parties).await;
        guarantees::no_lane_had_two_open_sessions(&crowd, &parties).await;
        guarantees::watchers_never_go_back_and_end_on_the_final_state(&crowd, &parties).await;
        guarantees::callers_saw_only_documented_codes(&crowd);
    };
    timeout(WAIT_LIMIT, verdict).await.expect("a party or its watcher never finished");
}

async fn cause_faults(stack: &Stack, crowd: &Crowd) {
    let (scoring, lane_session) = (stack.containers(&["scoring"]), stack.containers(&["lane-session"]));
    let gateways = stack.containers(&["gateway", "second-gateway"]);
    let replicas: Vec<_> = scoring.iter().chain(&lane_session).chain(&gateways).collect();
    assert_eq!(replicas.len(), 6);
    share_the_work(&replicas).await;

    lane_session[0].docker(&["kill"]);
    bowling_goes_on(crowd, "with a lane-session replica killed").await;
    lane_session[0].docker(&["start"]);
    share_the_work(&replicas).await;

    stack.compose(&["kill", "scoring"]);
    calls_fail(crowd).await;
    stack.compose(&["start", "scoring"]);
    bowling_goes_on(crowd, "after all of scoring was killed").await;
    share_the_work(&replicas).await;

    lane_session[1].docker(&["pause"]);
    bowling_goes_on(crowd, "with a lane-session replica paused").await;
    lane_session[1].docker(&["unpause"]);
    share_the_work(&replicas).await;

    lane_session[0].docker(&["network", "disconnect", &stack.network()]);
    bowling_goes_on(crowd, "with a lane-session replica cut off").await;
    lane_session[0].docker(&["network", "connect", "--alias", "lane-session", &stack.network()]);
    share_the_work(&replicas).await;

    for stop in ["stop", "kill"] {
        stack.compose(&[stop, "postgres"]);
        calls_fail(crowd).await;
        stack.compose(&["start", "postgres"]);
        bowling_goes_on(crowd, &format!("after a {stop} of PostgreSQL")).await;
    }

    for replica in stack.containers(&["board-game"]).iter().chain(replicas.iter().copied()) {
        crowd.gateways_restart.fetch_or(gateways.contains(replica), Relaxed);
        replica.docker(&["restart"]);
        bowling_goes_on(crowd, &format!("after a restart of {replica:?}")).await;
    }
    share_the_work(&replicas).await;
}

/// Waits for new balls on every lane.
async fn bowling_goes_on(crowd: &Crowd, when: &str) {
    let balls = || crowd.balls.iter().map(|count| count.load(Relaxed));
    let before: Vec<_> = balls().collect();
    until(&format!("bowling goes on {when}"), async || {
        // A wrong refusal would be retried for ever, so it is best reported now.
        guarantees::callers_saw_only_documented_codes(crowd);
        balls().zip(&before).all(|(now, before)| now >= before + 5)
    })
    .await;
    eprintln!("bowling goes on {when}: {} balls so far", balls().sum::<usize>());
}

async fn calls_fail(crowd: &Crowd) {
    let before = crowd.failures.load(Relaxed);
    until("callers notice the outage", async || crowd.failures.load(Relaxed) > before + LANES).await;
}

/// Waits until each replica has served new calls.
async fn share_the_work(replicas: &[&Container]) {
    for replica in replicas {
        let before = replica.balls_served();
        until(&format!("{replica:?} takes calls"), async || replica.balls_served() > before).await;
    }
}
