//! `boliche sensor`, with a real venue.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    time::SystemTime,
};

use boliche_proto::{
    lane::v1::*,
    venue::v1::{GetGuestKeyRequest, get_guest_key_request::Subject},
};
use tempfile::TempDir;

use crate::{
    match_night::{OnPair, doubles},
    support::{
        KeyFile, Party, Proxy, Server, ball, boliche, eventually, players, refused, rolls_of, run_with, until,
        with_token,
    },
};

const TOKEN: &str = "a-token-for-this-test";

/// One lane's sensor and its spool. It is killed when dropped.
struct Sensor {
    args: [String; 4],
    spool: TempDir,
    process: Option<Child>,
}

impl Sensor {
    fn new(lane: i32, address: &str) -> Self {
        let args = ["--lane".into(), lane.to_string(), "--gateway".into(), format!("http://{address}")];
        Self { args, spool: tempfile::tempdir().unwrap(), process: None }
    }

    fn command(&self) -> Command {
        let mut command = boliche();
        command.arg("sensor").args(&self.args).arg("--spool").arg(self.spool.path());
        command
    }

    /// With a SIGKILL, if it runs.
    fn restart(&mut self) {
        self.kill();
        self.process = Some(self.command().stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    }

    fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().and_then(|()| process.wait()).unwrap();
        }
    }

    fn write(&mut self, lines: &str) {
        self.process.as_mut().unwrap().stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
    }

    /// Each line of the report, with its reason.
    fn report(&self) -> Vec<String> {
        let report = run_with(self.command().arg("--report"), "").stdout;
        report.lines().skip(1).map(|row| Vec::from_iter(row.split('\t').skip(1).take(2)).join(" ")).collect()
    }

    /// Writes lines, and waits until the last is on disk.
    async fn buffer(&mut self, lines: &str) {
        self.write(lines);
        let last = format!("{} WAITING", lines.lines().last().unwrap());
        until("the balls are in the spool", async || self.report().last() == Some(&last)).await;
    }

    /// Ends its input, and gives its exit code.
    async fn finish(&mut self) -> Option<i32> {
        let process = self.process.as_mut().unwrap();
        process.stdin.take();
        eventually("the sensor exits", async || process.try_wait().unwrap()).await.code()
    }
}

impl Drop for Sensor {
    fn drop(&mut self) {
        self.kill();
    }
}

async fn open_as_staff(server: &Server, lane: i32) -> Party {
    let open = with_token(TOKEN, OpenSessionRequest { lane, players: players(&["Ana"]), ..Default::default() });
    Party {
        client: server.lanes(),
        session: server.lanes().open_session(open).await.unwrap().into_inner().session.unwrap(),
    }
}

async fn sheet(party: &mut Party) -> String {
    party.read().await.unwrap().game.unwrap().lines.remove(0).scorecard.unwrap().notation
}

#[tokio::test]
async fn through_a_cut_link_a_kill_and_a_change_of_party_every_ball_is_once_on_its_sheet_or_in_the_report() {
    let mut server = Server::start(&[]);
    let link = Proxy::to(&server.address);
    let mut ana = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let mut sensor = Sensor::new(1, &link.address);
    sensor.restart();
    sensor.write("X\n");
    until("the first ball is on the sheet", async || sheet(&mut ana).await == "X").await;
    let second = run_with(&mut sensor.command(), "1\n");
    assert!(second.code == Some(1) && second.stderr.contains("another boliche sensor"), "{second:?}");

    link.silence_new_connections(true);
    link.silence_open_connections();
    sensor.buffer("7-10\n9\n\u{1b}[2Jam\n/\n").await;
    sensor.restart();
    sensor.buffer("4\n").await;
    ana.move_session(MoveSessionRequest { lane: 2, ..Default::default() }).await.unwrap();
    sensor.buffer("1\n").await;
    let mut bob = Party::open(server.lanes(), 1, &["Bob"], &[]).await;
    sensor.buffer("2\n").await;
    bob.close_session(Default::default()).await.unwrap();
    let mut cid = Party::open(server.lanes(), 1, &["Cid"], &[]).await;
    sensor.buffer("3\nF\n").await;
    server.restart();
    link.silence_new_connections(false);
    sensor.write("5\n");

    assert_eq!(sensor.finish().await, Some(1));
    for (party, marks) in [(&mut ana, "X S8/ 4"), (&mut bob, ""), (&mut cid, "3F 5")] {
        party.client = server.lanes();
        assert_eq!(sheet(party).await, marks);
    }
    let unplaced = ["\u{FFFD}[2Jam UNREADABLE", "9 TOO_MANY_PINS", "1 LANE_CHANGED_HANDS", "2 LANE_CHANGED_HANDS"];
    assert_eq!(sensor.report(), unplaced);
}

#[tokio::test]
async fn a_wrong_key_loses_no_ball_and_a_spool_that_missed_its_answers_doubles_none() {
    let keys = KeyFile::new();
    let [own, other] = [1, 2].map(|lane| keys.add(&format!("lane-{lane} --role sensor --lanes {lane}")));
    let server = Server::start(&["--staff-token", TOKEN, "--keys", &keys.path]);
    let mut party = open_as_staff(&server, 1).await;
    let (sensor, copy) = (Sensor::new(1, &server.address), Sensor::new(1, &server.address));
    for (key, lines) in [("wrong", "7\r\n2"), (&other, "")] {
        let refused = run_with(sensor.command().args(["--staff-token", key]), lines);
        assert!(refused.code == Some(1) && refused.stderr.contains("kept for the next run: 2"), "{refused:?}");
    }
    std::fs::copy(sensor.spool.path().join("lane-1.sqlite"), copy.spool.path().join("lane-1.sqlite")).unwrap();

    for sensor in [sensor, copy] {
        let ran = run_with(sensor.command().args(["--staff-token", &own]), "");
        assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), "recorded: 2\n"));
        assert!(sensor.report().is_empty());
    }
    assert_eq!(sheet(&mut party).await, "72");
    let history = with_token(TOKEN, ListChangesRequest { session_id: party.id(), ..Default::default() });
    let changes = server.lanes().list_changes(history).await.unwrap().into_inner().changes;
    assert_eq!(Vec::from_iter(changes.iter().map(|change| &change.actor)), ["staff", "lane-1", "lane-1"]);
}

#[tokio::test]
async fn a_guest_reaches_no_other_party_by_bowl_time_and_may_send_no_batch() {
    let server = Server::start(&["--staff-token", TOKEN]);
    let (mut own, mut other) = (open_as_staff(&server, 1).await, open_as_staff(&server, 2).await);
    let subject = with_token(TOKEN, GetGuestKeyRequest { subject: Some(Subject::SessionId(own.id())) });
    let key = server.venue().get_guest_key(subject).await.unwrap().into_inner().guest_key;
    let bowl_time = Some(SystemTime::now().into());
    let late =
        |lane| with_token(&key, RecordRollRequest { lane, ball: Some(ball(1)), bowl_time, ..Default::default() });
    server.lanes().record_roll(late(1)).await.unwrap();
    assert_eq!(refused(server.lanes().record_roll(late(2)).await).1, "STAFF_ONLY");
    let batch = with_token(&key, BatchRecordRollsRequest { lane: 1, ..Default::default() });
    assert_eq!(refused(server.sensors().batch_record_rolls(batch).await).1, "STAFF_ONLY");
    assert_eq!([sheet(&mut own).await, sheet(&mut other).await], ["1", ""]);
}

#[tokio::test]
async fn the_two_sensors_of_a_match_catch_up_together() {
    let mut server = Server::start(&[]);
    let mut pair = OnPair::start(&server, doubles(1)).await;
    server.kill();
    let (mut odd, mut even) = (Sensor::new(1, &server.address), Sensor::new(2, &server.address));
    // Only a sensor that has noticed the outage waits for the other.
    let _said = [&mut odd, &mut even].map(|sensor| {
        let process = sensor.command().stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(sensor.process.insert(process).stderr.take().unwrap()).lines();
        assert!(said.next().unwrap().unwrap().contains("balls are kept"));
        said
    });
    odd.buffer("1\n1\n2\n2\n3\n3\n4\n4\nX\n").await;
    even.buffer("5\n1\n5\n2\n5\n3\n5\n4\n").await;
    server.restart();
    pair.lanes = server.lanes();
    assert_eq!([odd.finish().await, even.finish().await], [Some(0); 2], "{:?}", [odd.report(), even.report()]);
    let frames = Vec::from_iter(rolls_of(&pair.session().await.game.unwrap()).iter().map(|line| line.concat()));
    assert_eq!(frames, [&[1, 1, 5, 3, 10][..], &[2, 2, 5, 4], &[5, 1, 3, 3], &[5, 2, 4, 4]]);
}

#[tokio::test]
async fn a_running_sensor_takes_up_the_key_that_replaces_a_refused_one() {
    let (keys, file) = (KeyFile::new(), tempfile::NamedTempFile::new().unwrap());
    let key = keys.add("lane-1 --role sensor --lanes 1");
    let server = Server::start(&["--staff-token", TOKEN, "--keys", &keys.path]);
    let (mut party, mut sensor) = (open_as_staff(&server, 1).await, Sensor::new(1, &server.address));
    std::fs::write(&file, "revoked").unwrap();
    let mut command = sensor.command();
    command.arg("--staff-token-file").arg(file.path()).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut said = BufReader::new(sensor.process.insert(command.spawn().unwrap()).stderr.take().unwrap()).lines();
    assert!(said.next().unwrap().unwrap().contains("does not know the key"));

    std::fs::write(&file, key).unwrap();
    sensor.write("7\n");
    until("the ball is on the sheet", async || sheet(&mut party).await == "7").await;
}
