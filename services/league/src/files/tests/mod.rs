//! Files as secretaries have them.

mod exports;
mod rosters;
mod scores;

use super::*;

/// Each text is a file, whose name is before a colon on a first line of its own if it has one.
fn import(season: &mut Season, texts: &[&str]) -> Report {
    let file = |text: &&str| {
        let (name, content) = text.split_once("::\n").unwrap_or(("file.csv", text));
        File { name: name.into(), content: content.into() }
    };
    Import { files: texts.iter().map(file).collect(), ..Import::default() }.apply(season)
}

/// The import must have no errors, and change nothing when it is repeated.
fn imported(before: &Season, texts: &[&str]) -> Season {
    let mut season = before.clone();
    assert_eq!(import(&mut season, texts).errors, [], "{texts:?}");
    let once = season.clone();
    assert_eq!((import(&mut season, texts).errors, season.check()), (vec![], Ok(())), "{texts:?}");
    assert_eq!(season, once, "{texts:?}");
    season
}

/// The row and the reason of each.
fn listed(remarks: &[Remark]) -> String {
    Vec::from_iter(remarks.iter().map(|remark| format!("{} {}", remark.row, remark.reason))).join(", ")
}

fn errors(before: &Season, text: &str) -> String {
    listed(&import(&mut before.clone(), &[text]).errors)
}
