//! A crowd bowls on the PostgreSQL overlay while its parts fail, one after the other.

use std::sync::atomic::Ordering::Relaxed;

use super::stack::{Container, Stack};
use crate::{
    crowd::{Crowd, Totals},
    support::until,
};

const LANES: i32 = 8;

// The crowd has a thread of its own, since the test's thread blocks on Docker.
#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs Docker"]
async fn the_guarantees_hold_while_replicas_and_the_database_fail() {
    let stack = Stack::new().with_postgres().up();
    let mut crowd = Crowd::arrive(vec![stack.gateway(0), stack.gateway(1)], LANES, 0).await;
    cause_faults(&stack, &mut crowd).await;
    let Totals { sessions, matches, balls, feed_events } = crowd.leave_and_check().await;
    eprintln!("{sessions} sessions, {matches} matches, {balls} balls, {feed_events} feed events");
}

async fn cause_faults(stack: &Stack, crowd: &mut Crowd) {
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

    for service in ["league", "desk", "bowlers"] {
        stack.containers(&[service])[0].docker(&["kill"]);
        bowling_goes_on(crowd, &format!("with a {service} replica killed")).await;
        stack.compose(&["kill", service]);
        crowd.goes_on(5, &format!("with all of {service} killed")).await;
        stack.compose(&["start", service]);
        bowling_goes_on(crowd, &format!("after all of {service} was killed")).await;
    }

    for stop in ["stop", "kill"] {
        stack.compose(&[stop, "postgres"]);
        calls_fail(crowd).await;
        stack.compose(&["start", "postgres"]);
        bowling_goes_on(crowd, &format!("after a {stop} of PostgreSQL")).await;
    }

    for replica in stack.containers(&["board-game", "desk", "league", "bowlers"]).iter().chain(replicas.iter().copied())
    {
        crowd.client.gateways_restart.fetch_or(gateways.contains(replica), Relaxed);
        replica.docker(&["restart"]);
        bowling_goes_on(crowd, &format!("after a restart of {replica:?}")).await;
    }
    share_the_work(&replicas).await;
}

async fn bowling_goes_on(crowd: &mut Crowd, when: &str) {
    crowd.goes_on(5, when).await;
    crowd.league_goes_on(when).await;
    eprintln!("bowling goes on {when}");
}

async fn calls_fail(crowd: &Crowd) {
    let failures = || crowd.client.failures.load(Relaxed);
    let before = failures();
    until("callers notice the outage", async || failures() > before + 8).await;
}

/// Waits until each replica has served new calls.
async fn share_the_work(replicas: &[&Container]) {
    for replica in replicas {
        let before = replica.balls_served();
        until(&format!("{replica:?} takes calls"), async || replica.balls_served() > before).await;
    }
}
