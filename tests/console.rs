//! `boliche play`.

use boliche_proto::lane::v1::GetLaneRequest;

use crate::support::{Ran, Server, boliche, rolls_of, run_with};

fn play(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    run_with(boliche().arg("play").args(args), input)
}

#[test]
fn the_scoreboard_follows_each_roll() {
    let ran = play(&["--spare-pins"], "Bob\r\nAna\r\n{1, 9, 4, 6, 3}\r\n4");
    let expected = "Bob [1, 9], [3, _] -> 13 pontos\nAna [4, 6],        -> 0  pontos\npróxima rolagem: \n\
                    Bob [1, 9], [3, 4] -> 20 pontos\nAna [4, 6], [_, _] -> 0  pontos\npróxima rolagem: \n";
    assert!(ran.stdout.ends_with(expected), "{}", ran.stdout);
    assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""));
}

#[test]
fn marks_and_undo_are_understood_and_wide_names_line_up() {
    let ran = play(&["--lang", "en"], "Zoe\u{308}\n美咲\n\nx\nF\n/\n5\nundo\n-\n");
    let expected = "Zoe\u{308}  [X], [-, _] -> 0 points\n美咲 [F, /],     -> 0 points\nnext roll: \n";
    assert!(ran.stdout.ends_with(expected), "{}", ran.stdout);
}

#[test]
fn the_first_rolls_come_in_any_written_form_and_are_never_a_name() {
    for rolls in ["[1, 9, 4, 6, 3]", "1, 9, 4, 6, 3", "{ 1,9, 4,6, 3 };", "1/ 4/ 3"] {
        let ran = play(&[], format!("7\nXX\n{rolls}\n"));
        assert!(ran.stdout.contains("7  [1, /], [3, _] -> 13 pontos\nXX [4, /],        -> 0  pontos\n"), "{ran:?}");
    }
    assert!(play(&[], "Ana\n1 9 4 O 3\n").stderr.contains("give the first rolls"));
    assert!(play(&[], "Ana\nX F/ S8\n/\n⑦\n").stdout.contains("Ana [X], [F, /], [S8, /], [S7, _] -> 55 pontos"));
}

#[test]
fn each_bad_entry_is_explained_and_asked_again() {
    let bad_openings = format!("\n{}\nAna\n{{2, 9}}\n{{1, two}}\n\n", "n".repeat(41));
    let bad_rolls = format!("undo\n11\n-1\nabc\n\n/\n{}\n", "1".repeat(5000));
    let ran =
        play(&[], [bad_openings.as_bytes(), bad_rolls.as_bytes(), b"\xff\n", "X\n".repeat(12).as_bytes()].concat());
    assert!(ran.stdout.ends_with("[X, X, X] -> 300 pontos PERFECT\n"), "{ran:?}");
    assert_eq!((ran.code, ran.stderr.lines().count()), (Some(0), 12), "{}", ran.stderr);
}

#[test]
fn a_seventh_name_is_refused_and_the_input_may_end_anywhere() {
    let ran = play(&[], "A\nB\nC\nD\nE\nF\nG\n");
    assert!(ran.code == Some(0) && ran.stderr.contains("six players"), "{ran:?}");
    assert_eq!(play(&[], "").code, Some(0));
}

#[tokio::test]
async fn it_plays_on_a_venues_lane_and_joins_a_party_only_if_asked() {
    const TOKEN: &str = "a-token-for-this-test";
    let server = Server::start(&["--staff-token", TOKEN]);
    let on_lane = |more: &[&str], input| play(&[&["--gateway", &server.url, "--lane", "3"], more].concat(), input);
    assert!(on_lane(&[], "").stderr.contains("--staff-token"));
    assert_eq!(on_lane(&["--staff-token", TOKEN], "Ana\n{7}\n2\n").code, Some(0));
    assert!(on_lane(&["--staff-token", TOKEN], "Bob\n\n5\n").stderr.contains("--join"));
    assert_eq!(on_lane(&["--staff-token", TOKEN, "--join"], "X\n").code, Some(0));

    let session = server.lanes().get_lane(GetLaneRequest { lane: 3 }).await.unwrap().into_inner().session.unwrap();
    assert_eq!(rolls_of(&session.game.unwrap()), [[vec![7, 2], vec![10]]]);
}
