use super::*;

fn reading(uptime: i64) -> Reading {
    Reading { line: "7".into(), uptime, own_time: -uptime, roll: Ok(SensedRoll::default()) }
}

#[tokio::test]
async fn a_ball_keeps_its_time_through_a_reboot_or_else_gets_the_span_that_it_must_lie_in() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("lane-1.sqlite");
    // The second boot never reaches the venue, and the first does only in its second run.
    for (boot, uptime, time) in [("a", 5, None), ("a", 20, Some(1_000)), ("b", 7, None), ("c", 3, Some(2_000))] {
        let spool = Spool::open(&file, boot).await.unwrap();
        spool.keep(&[reading(uptime)]).await.unwrap();
        if let Some(time) = time {
            spool.set_boot_time(time, uptime).await.unwrap();
        }
        spool.close().await;
    }
    let spool = Spool::open(&file, "d").await.unwrap();
    spool.set_boot_time(3_000, 1).await.unwrap();
    let micros = |time: Option<_>| time.map(|time| Time::from(time).0);
    let balls = spool.oldest(9).await.unwrap();
    assert_eq!(
        Vec::from_iter(balls.iter().map(|ball| (micros(ball.roll.earliest_bowl_time), micros(ball.roll.bowl_time)))),
        [(None, Some(1_005)), (None, Some(1_020)), (Some(1_027), Some(2_000)), (None, Some(2_003))]
    );
    spool.settle(&Vec::from_iter(balls.into_iter().take(3).map(|ball| (ball, None)))).await.unwrap();
    assert_eq!(spool.count_waiting().await.unwrap(), 1);
}
