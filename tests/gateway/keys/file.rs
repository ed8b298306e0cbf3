//! `boliche key`, and the file as people edit it.

use std::fs;

use super::TOKEN;
use crate::support::{KeyFile, run};

#[test]
fn keys_are_added_listed_and_revoked_and_no_secret_is_kept() {
    let keys = KeyFile::new();
    fs::write(&keys.path, "# The desk").unwrap();
    let secrets = ["João --role staff", "pair-7 --role Tablet --lanes 7,8", "all --role sensor --lanes 1-24"]
        .map(|it| keys.add(it));
    assert_eq!(keys.run("list").stdout, "João    staff\npair-7  tablet  7,8\nall     sensor  1-24\n");
    assert_eq!(keys.run("revoke PAIR-7").code, Some(0));
    assert_eq!(keys.run("list").stdout, "João  staff\nall   sensor  1-24\n");

    let kept = fs::read_to_string(&keys.path).unwrap();
    assert!(kept.starts_with("# The desk\nJoão staff ") && kept.lines().count() == 3, "{kept}");
    assert!(secrets.iter().all(|secret| !kept.contains(secret.trim_start_matches("boliche_"))));
    for (words, cause) in [
        ("add joão --role reader", "already a key named"),
        ("add Guest --role staff", "choose another"),
        ("add a/b --role staff", "letters, digits"),
        ("add a --role sensor", "needs its lanes"),
        ("add a --role reader --lanes 1", "only a tablet's or a sensor's"),
        ("add a --role tablet --lanes 0", "lanes are written as"),
        ("add a --role staff --pair http://desk.lan", "only for a tablet"),
        ("revoke pair-7", "no key named"),
    ] {
        let ran = keys.run(words);
        assert!(ran.code != Some(0) && ran.stdout.is_empty() && ran.stderr.contains(cause), "{words}: {ran:?}");
    }
    assert_eq!(fs::read_to_string(&keys.path).unwrap(), kept);
}

#[test]
fn keys_that_are_added_at_once_are_all_kept() {
    let keys = &KeyFile::new();
    std::thread::scope(|scope| {
        for number in 0..8 {
            scope.spawn(move || keys.add(&format!("key-{number} --role staff")));
        }
    });
    assert_eq!(keys.run("list").stdout.lines().count(), 8);
}

#[test]
fn an_edited_file_reads_as_a_clean_one_or_names_its_fault() {
    let (keys, hash) = (KeyFile::new(), "Ab".repeat(32));
    let edited = format!("\u{feff}\r\n  pair-7\tTABLET  {hash} 7, 8  # by the bar\r\n\r\n");
    for bytes in [edited.clone().into_bytes(), edited.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        fs::write(&keys.path, bytes).unwrap();
        assert_eq!(keys.run("list").stdout, "pair-7  tablet  7,8\n");
    }
    for (text, cause) in [
        ("\nbia staff boliche_pasted".to_owned(), "line 2: the third word is not a hash"),
        (format!("bia boss {hash}"), "line 1: the role is one of"),
        (format!("bia staff {hash}\nbob reader {hash}"), "line 2: an earlier key has the same hash"),
    ] {
        fs::write(&keys.path, text).unwrap();
        for ran in [keys.run("list"), run(&["serve", "--staff-token", TOKEN, "--keys", &keys.path])] {
            assert!(ran.code == Some(1) && ran.stderr.contains(cause) && !ran.stderr.contains("pasted"), "{ran:?}");
        }
    }
    assert!(run(&["serve", "--keys", &keys.path]).stderr.contains("--keys needs a staff token"));
}
