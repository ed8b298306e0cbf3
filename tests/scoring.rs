//! `ScoringService` and `boliche score`.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use boliche_proto::scoring::v1::{game_result::Outcome, *};
use serde_json::{Value, json};
use tonic::{Code, Status};

use crate::support::{Ran, Server, ball, blamed, boliche, refused, run, run_with};

fn rolls(rolls: &[i32]) -> ScoreFramesRequest {
    ScoreFramesRequest { rolls: rolls.into(), ..Default::default() }
}

fn marks(notation: &str) -> ScoreFramesRequest {
    ScoreFramesRequest { notation: notation.into(), ..Default::default() }
}

fn balls(balls: &[Ball]) -> ScoreFramesRequest {
    ScoreFramesRequest { balls: balls.into(), ..Default::default() }
}

fn leaving(standing: &[i32]) -> Ball {
    Ball { standing: standing.into(), ..Default::default() }
}

fn under(discipline: impl Into<i32>, no_tap: i32, game: ScoreFramesRequest) -> ScoreFramesRequest {
    ScoreFramesRequest { rules: Some(Rules { discipline: discipline.into(), no_tap }), ..game }
}

async fn score(server: &Server, game: ScoreFramesRequest) -> Result<Scorecard, Status> {
    Ok(server.scoring().score_frames(game).await?.into_inner().scorecard.unwrap())
}

async fn batch(server: &Server, games: Vec<ScoreFramesRequest>, totals_only: bool) -> Result<Vec<Outcome>, Status> {
    let reply = server.scoring().batch_score_frames(BatchScoreFramesRequest { games, totals_only }).await?;
    Ok(reply.into_inner().results.into_iter().map(|result| result.outcome.unwrap()).collect())
}

#[tokio::test]
async fn a_scorecard_has_the_frames_the_totals_and_the_next_ball() {
    let server = Server::start(&[]);
    let foul = Ball { foul: true, ..ball(6) };
    let card = score(&server, balls(&[foul, ball(10), leaving(&[10, 7])])).await.unwrap();
    let scored = |pins, mark: &str| ScoredBall { pins, mark: mark.into(), ..Default::default() };
    let spare = vec![ScoredBall { foul: true, ..scored(0, "F") }, scored(10, "/")];
    let split = vec![ScoredBall { split: true, standing: vec![7, 10], ..scored(8, "8") }];
    let expected = Scorecard {
        frames: vec![
            Frame { rolls: vec![0, 10], balls: spare, score: Some(18), cumulative: Some(18) },
            Frame { rolls: vec![8], balls: split, score: None, cumulative: None },
        ],
        total: 18,
        max_possible: 278,
        text: "[F, /], [S8, _]".into(),
        notation: "F/ S8".into(),
        next_ball: Some(NextBall {
            frame: 2,
            ball: 2,
            pins_standing: 2,
            standing: vec![7, 10],
            clearing_mark: "/".into(),
            balls_per_frame: 2,
        }),
        ..Default::default()
    };
    assert_eq!(card, expected);

    let unbegun = score(&server, ScoreFramesRequest::default()).await.unwrap();
    assert_eq!((unbegun.frames.len(), unbegun.max_possible), (0, 300));
    for (game, total) in [
        (rolls(&[1, 9, 2, 8, 10, 0, 7, 4]), 56),
        (marks("X 7/ 9- X -8 8/ -6 X X X81"), 167),
        (under(Discipline::TenPin, 9, rolls(&[9; 12])), 300),
        (under(Discipline::CurrentFrame, 0, marks("X 9/")), 49),
        (under(Discipline::Candlepin, 0, rolls(&[10, 3, 4, 2])), 26),
        (under(Discipline::Duckpin, 0, rolls(&[7, 3, 5, 2, 1])), 23),
    ] {
        assert_eq!(score(&server, game).await.unwrap().total, total);
    }
}

#[tokio::test]
async fn a_refusal_has_its_reason_and_field_alone_and_in_a_batch() {
    let server = Server::start(&["scoring"]);
    for (game, reason, field) in [
        (rolls(&[2, 9]), "TOO_MANY_PINS", "rolls[1]"),
        (rolls(&[i32::MIN]), "NEGATIVE_PINS", "rolls[0]"),
        (rolls(&vec![10; 100_000]), "GAME_OVER", "rolls[12]"),
        (balls(&[ball(1), Ball::default()]), "EMPTY_BALL", "balls[1]"),
        (balls(&[ball(10), leaving(&[11])]), "INVALID_STANDING", "balls[1]"),
        (balls(&[leaving(&[7]), leaving(&[8])]), "INVALID_STANDING", "balls[1]"),
        (balls(&[Ball { split: true, ..ball(9) }]), "NOT_A_SPLIT", "balls[0]"),
        (marks("X 10"), "INVALID_NOTATION", "notation"),
        (marks(&"?".repeat(1 << 20)), "INVALID_NOTATION", "notation"),
        (ScoreFramesRequest { rolls: vec![1], ..marks("1") }, "CONFLICTING_FIELDS", "notation"),
        (ScoreFramesRequest { balls: vec![ball(1)], ..rolls(&[1]) }, "CONFLICTING_FIELDS", "balls"),
        (under(Discipline::TenPin, 6, rolls(&[])), "INVALID_NO_TAP", "rules.no_tap"),
        (under(99, 0, rolls(&[])), "UNKNOWN_DISCIPLINE", "rules.discipline"),
    ] {
        let alone = score(&server, game.clone()).await;
        assert_eq!(refused(alone.clone()), (Code::InvalidArgument, reason.into()));
        assert_eq!(blamed(alone.clone()), field);
        let message = alone.unwrap_err().message().to_owned();
        let error = Outcome::Error(GameError { reason: reason.into(), message, field: field.into() });
        assert_eq!(batch(&server, vec![game], false).await.unwrap(), [error]);
    }
}

#[tokio::test]
async fn a_batch_keeps_its_order_and_one_bad_game_spoils_no_other() {
    let server = Server::start(&["scoring"]);
    let games = vec![rolls(&[10; 12]), rolls(&[2, 9]), marks("X 81")];
    let totals = batch(&server, games.clone(), true).await.unwrap();
    let perfect = Scorecard { total: 300, max_possible: 300, complete: true, perfect: true, ..Default::default() };
    assert_eq!(totals[0], Outcome::Scorecard(perfect));
    assert!(matches!(totals[1], Outcome::Error(_)));
    assert_eq!(totals[2], Outcome::Scorecard(Scorecard { total: 28, max_possible: 268, ..Default::default() }));
    let full = batch(&server, games, false).await.unwrap();
    assert_eq!(full[2], Outcome::Scorecard(score(&server, marks("X 81")).await.unwrap()));
}

#[tokio::test]
async fn a_batch_past_a_limit_is_refused_and_one_at_it_is_not() {
    let server = Server::start(&["scoring"]);
    let games = |count| vec![rolls(&[0; 20]); count];
    assert_eq!(batch(&server, games(10_000), true).await.unwrap().len(), 10_000);
    assert_eq!(refused(batch(&server, games(10_001), true).await), (Code::InvalidArgument, "BATCH_TOO_LARGE".into()));

    let too_long = batch(&server, games(10_000), false).await;
    assert_eq!(refused(too_long.clone()), (Code::InvalidArgument, "REPLY_TOO_LARGE".into()));
    let fitting = too_long.unwrap_err().message().rsplit(' ').find_map(|word| word.parse().ok()).unwrap();
    assert_eq!(batch(&server, games(fitting), false).await.unwrap().len(), fitting);
}

fn score_command(args: &[&str]) -> Ran {
    run(&[&["score"], args].concat())
}

fn score_stdin(input: impl AsRef<[u8]>) -> Ran {
    run_with(boliche().args(["score", "--file", "-"]), input)
}

#[test]
fn the_command_scores_counts_and_marks() {
    for (args, line) in [
        (&["1", "9", "2", "8"][..], "[1, /], [2, /] -> 12 pontos"),
        (&["{1, 9, 4}", "--lang", "en"], "[1, /], [4, _] -> 14 points"),
        (&["X", "-8", "8/"], "[X], [-, 8], [8, /] -> 26 pontos"),
        (&["-- -/ 1"], "[-, -], [-, /], [1, _] -> 11 pontos"),
        (&["81", "72", "--marks"], "[8, 1], [7, 2] -> 18 pontos"),
        (&["--no-tap", "9", "9", "8", "1"], "[X], [8, 1] -> 28 pontos"),
        (&["--discipline", "candlepin", "X 342"], "[X], [3, 4, 2] -> 26 pontos"),
    ] {
        let ran = score_command(args);
        assert_eq!((ran.code, ran.stdout, ran.stderr), (Some(0), format!("{line}\n"), String::new()));
    }
}

#[test]
fn bad_input_exits_1_and_bad_usage_2() {
    for (args, code, says) in [
        (&["2", "9"][..], 1, "roll 2 (frame 1) knocks down 9 pins, but only 8 are standing"),
        (&["-1"], 1, "count of -1"),
        (&["3", "-1"], 1, "count of -1"),
        (&["81", "72"], 1, "add --marks"),
        (&["90909090909090909090"], 1, "add --marks"),
        (&["10", "7", "\u{1b}c"], 1, r#""\u{1b}c" is neither"#),
        (&["7,,3"], 1, "roll 2 is an empty cell"),
        (&["X", "--", "5/"], 1, "in quotes"),
        (&["--file", "no-such-file"], 1, "cannot read no-such-file"),
        (&[], 2, "required"),
        (&["--jsno"], 2, "no such option"),
        (&["--no-tap", "6", "1"], 2, "--no-tap"),
        (&["--file", "-", "1"], 2, "cannot be used with"),
    ] {
        let ran = score_command(args);
        assert!(ran.code == Some(code) && ran.stdout.is_empty() && ran.stderr.contains(says), "{args:?}: {ran:?}");
    }
}

#[test]
fn json_is_the_canonical_scorecard_with_zeros_written() {
    let card: Value = serde_json::from_str(&score_command(&["--json", "0"]).stdout).unwrap();
    assert_eq!((&card["total"], &card["maxPossible"]), (&json!(0), &json!(290)));
    assert_eq!(card["frames"][0]["balls"][0]["pins"], 0);
    assert_eq!(card["frames"][0].get("score"), None);
}

#[test]
fn a_bad_line_is_reported_by_number_and_the_rest_are_scored() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("1 3\r\n\r\n2 9\r\n{}\r\nX 81", "1".repeat(100_000))).unwrap();
    let path = file.path().to_str().unwrap();
    let ran = score_command(&["--file", path]);
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), "[1, 3] -> 4 pontos\n[X], [8, 1] -> 28 pontos\n"));
    let errors: Vec<_> = ran.stderr.lines().collect();
    assert!(errors[0].starts_with(&format!("error: {path}:3: roll 2")), "{errors:?}");
    assert_eq!(errors[1..], [format!("error: {path}:4: the line is longer than 1024 bytes; give one game a line")]);
    assert_eq!(score_stdin("\n").stderr, "warning: stdin has no games\n");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for input in [
        "\u{FEFF}10 8 1\r\n\u{FEFF}9-\r\n".into(),
        "X 81\r9 0".into(),
        "\"10\";\"\";\"8.0\";\"1\"\n;;;\n9;0;;\n".into(),
        "１０，８，１\n９－".into(),
        b"\xD7 \xA081\n9\x96".to_vec(),
        utf16("\u{FEFF}× 81\r\n9-", u16::to_le_bytes),
        utf16("\u{FEFF}× 81\r\n9-", u16::to_be_bytes),
        utf16("X 81\n9-", u16::to_le_bytes),
    ] {
        let ran = score_stdin(&input);
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(0), "[X], [8, 1] -> 28 pontos\n[9, -] -> 9 pontos\n"));
    }
}

#[test]
fn each_line_is_scored_before_the_input_ends() {
    let mut command = boliche();
    let mut child =
        command.args(["score", "--file", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (sender, scores) = std::sync::mpsc::channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (game, line) in [("1\n", "[1, _] -> 0 pontos"), ("1 3\r\n", "[1, 3] -> 4 pontos")] {
        input.write_all(game.as_bytes()).unwrap();
        assert_eq!(scores.recv_timeout(crate::support::WAIT_LIMIT).unwrap(), line);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
