//! `boliche score`.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::support::{Ran, boliche, run, run_with};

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
        (&["[10], [8, 1]"], "[X], [8, 1] -> 28 pontos"),
        (&["--discipline", "five-pin", "X", "H", "5F", "5"], "[X], [H, 5F, 5] -> 25 pontos"),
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
        (&["909090909090909090909"], 1, "not one ball"),
        (&["--discipline", "five-pin", "--no-tap", "9", "X"], 1, "five-pin has no no-tap"),
        (&["10", "7", "\u{1b}c"], 1, r#""\u{1b}c" is neither"#),
        (&["7,,3"], 1, "roll 2 (frame 1) is an empty cell"),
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
    assert_eq!(errors[1..], [format!("error: {path}:4: the row is longer than 16384 bytes; give one game a row")]);
    assert_eq!(score_stdin("\n").stderr, "warning: stdin has no games\n");
}

#[test]
fn a_sheets_labels_stay_text_and_its_games_are_summed_by_bowler() {
    let sheet =
        "Name,Game,frames,Total\nAna,1,XXXXXXXXXXXX,290\n\"B\u{1b}[2J\no\",1,9/ 9-,\nANA ,2,9-9-9-9-9-9-9-9-9-9/1,\n";
    let score = |more: &[&str]| run_with(boliche().args(["score", "--file", "-", "--statistics"]).args(more), sheet);
    let ran = score(&["--lang", "en"]);
    let warning = "warning: stdin:2: the row's total is \"290\", but its balls make 300\n";
    assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), warning));
    assert_eq!(ran.stdout.lines().nth(1), Some("B [2J o, Game 1: [9, /], [9, -] -> 28 points"));
    assert!(ran.stdout.contains("\nAna\n  finished games   2\n  average          196\n"), "{}", ran.stdout);

    let lines =
        Vec::from_iter(score(&["--json"]).stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(
        (&lines[0]["labels"], &lines[0]["statistics"]["strikes"]),
        (&json!({"Name": "Ana", "Game": "1"}), &json!(12))
    );
    assert_eq!((lines.len(), &lines[3]["highGame"], &lines[3]["statistics"]["racks"]), (5, &json!(300), &json!(23)));
    assert_eq!((&lines[4]["bowler"], &lines[4]["average"]), (&json!("B\u{1b}[2J\no"), &Value::Null));
}

#[test]
fn games_of_two_disciplines_are_summed_apart() {
    let sheet = "Discipline,frames\nten-pin,XXXXXXXXXXXX\nfive-pin,X X X X X X X X X X X X\n";
    let ran = run_with(boliche().args(["score", "--file", "-", "--statistics", "--lang", "en"]), sheet);
    for (discipline, average) in [("ten-pin", 300), ("five-pin", 450)] {
        let sum = format!("\nStatistics ({discipline})\n  finished games   1\n  average          {average}\n");
        assert!(ran.stdout.contains(&sum), "{}", ran.stdout);
    }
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
