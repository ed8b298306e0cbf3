//! Files in; games, warnings and errors out.

#![cfg(test)]

use boliche_sheets::{Entry, Options, Sheets};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

/// A game of 162, in three spellings.
const FRAMES: &str = "9/,X,72,X,X,-/,8-,S81,X,7/9";
const BOXES: &str = "9,1,10,0,7,2,10,0,10,,0,10,8,0,8,1,10,0,7,3,9";
const BALLS: &str = "9,1,10,7,2,10,10,0,10,8,0,8,1,10,7,3,9";

/// A game as `bowler labels total`, with `?` after one that is not finished, and a message after its place.
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let (mut sheets, mut said) = (Sheets::open(bytes.as_ref(), Options::default()).unwrap(), Vec::new());
    while let Some(entries) = sheets.read().unwrap() {
        said.extend(entries.into_iter().map(|entry| match entry {
            Entry::Game(scored) => {
                let labels = String::from_iter(scored.labels.iter().map(|(column, cell)| format!("{column}={cell} ")));
                let unfinished = if scored.game.is_complete() { "" } else { "?" };
                format!("{} {labels}{}{unfinished}", scored.bowler, scored.game.total()).trim().to_owned()
            }
            Entry::Warning(place, message) => format!("warning {place}: {message}"),
            Entry::Error(place, message) => format!("error {place}: {message}"),
        }));
    }
    said
}

/// The file must give these entries, where a message may be cut short.
#[track_caller]
fn check(file: impl AsRef<[u8]>, expected: &[&str]) {
    let said = read(file);
    let fits =
        |(said, expected): (&String, &&str)| said == expected || expected.contains(": ") && said.starts_with(expected);
    assert!(said.len() == expected.len() && said.iter().zip(expected).all(fits), "{said:#?}");
}

fn numbered(name: &str, last: usize) -> String {
    Vec::from_iter((1..=last).map(|number| name.replace('#', &number.to_string()))).join(",")
}

fn boxes(name: &str) -> String {
    let frame = |frame: usize| numbered(&name.replace('@', &frame.to_string()), 2 + frame / 10);
    Vec::from_iter((1..=10).map(frame)).join(",")
}

#[test]
fn a_header_tells_the_balls_from_the_labels_in_any_layout() {
    let frames = ["F#", "Frame #", "#", "quadro_#", "#º Frame"].map(|name| (numbered(name, 10), FRAMES));
    let boxes = ["f@_t#", "Frame @ Ball #", "Bola # do Quadro @", "@.#", "F@/B#"];
    let boxes = boxes.map(|name| (self::boxes(name), BOXES));
    let runs = ["R#", "Jogada #", "#"].map(|name| [(numbered(name, 21), BOXES), (numbered(name, 21), BALLS)]);
    let others = [
        ("frames".to_owned(), "\"[9, /], [X], [7, 2], [X], [X], [-, /], [8, -], [8, 1], [X], [7, /, 9]\""),
        ("Rolagens".to_owned(), BALLS),
        ("Frames,Marks".to_owned(), "10,9/ X 72 X X -/ 8- 81 X 7/9"),
        (numbered("#a,#b", 10) + ",10c", BOXES),
        (format!("roll_0,{}", numbered("roll_#", 20)), "9,1,10,7,2,10,10,0,10,8,0,8,1,10,7,3,9,NaN,NA,,0"),
        (numbered("F#", 9) + ",F10_1,F10_2,F10_3", "9/,X,72,X,X,-/,8-,81,X,7,/,9"),
        (numbered("F#", 10), "9 / 1,10,7 / 2,10,10,0 / 10,8 / 0,8 / 1,10,7 / 3 / 9"),
        (numbered("F#", 10) + ",Bonus", "9/,X,72,X,X,-/,8-,81,X,7/,9"),
        (numbered("Frame #,", 10) + ",", "9,/,X,,7,2,,X,10,0,-,/,8,0,8,1,X,,7,/,9"),
        (numbered("F#B1,F#B2", 10) + ",Extra", "9,/,X,,7,2,,X,X,-,G,/,8,F,8,1,X,,7,/,9"),
    ];
    for (header, row) in frames.into_iter().chain(boxes).chain(runs.concat()).chain(others) {
        check(format!("Game,Player,{header}\n3,Ana,{row}\n"), &["Ana Game=3 Player=Ana 162"]);
    }
}

#[test]
fn what_surrounds_the_games_is_passed_over() {
    let (header, row) = (format!("#,Nome,{},Pontos", numbered("F#", 10)), format!("#1,Zé,{FRAMES},162"));
    let top = "sep=;\nLiga de quinta,2026\n14/03/2026\n,,\n# frames, by week";
    let file = format!("{top}\n{header}\n{row}\n2,Bia\n# late\nWeek 2\n{header}\n{row}");
    check(file.replace(',', ";"), &["Zé #=#1 Nome=Zé 162"; 2]);
}

#[test]
fn no_game_is_lost_and_none_is_made_up() {
    let (header, ana) = (format!("Name,{}", numbered("F#", 10)), "Ana Name=Ana 162");
    let row = format!("Ana,{FRAMES}");
    for (rest, expected) in [
        (format!("{header}\n{row}").replace(',', ";"), &[ana][..]),
        (format!("\"{row}\""), &[ana]),
        (row.replace(',', " "), &["Ana name=Ana 162"]),
        (format!("#N/A,{FRAMES}\n#1 Seed,{FRAMES}\n#{row}"), &["#N/A Name=#N/A 162", "#1 Seed Name=#1 Seed 162"]),
        (",20,39,48,68,88,106,114,123,143,162\nBob,absent\nCy,-,-,-\nWeek 2".into(), &[]),
        ("Di,X,0,81".into(), &["Di Name=Di 19?"]),
    ] {
        check(format!("{header}\n{row}\n{rest}"), &[&[ana], expected].concat());
    }
    check(format!("Ana,9/,X,72,X,X,-/,8-,8l,X,7/9\n{header}\n{row}"), &["error 1: ", ana]);
    check(format!("Name,{},\n,{}\nAna,{BOXES}", numbered("F#,", 10), boxes("Ball #")), &[ana]);
    check(format!("{}\n{}", numbered("R#", 20), "-,".repeat(20)), &["0", "warning 2: a row of dashes"]);
    check(format!("who,how\n{row}"), &["warning 1: no column", "Ana name=Ana 162"]);
}

#[test]
fn a_row_that_looks_a_little_like_a_header_is_none() {
    check("Name,F1,F2,F3\nMarks\nAna,F1,F2,81", &["Ana Name=Ana 12?"]);
    check("F1,F2,81\nF1", &["12?", "1?"]);
    check("F1,F2,F3\n1 1,1 2,9 9\nX,81", &["error 2: column \"F3\"", "28?"]);
    check("[1 F],[2 F],?\nX,81,X", &["error 1: ", "28?"]);
    check("X\nF1,F2,?\nX,81,X,X", &["0?", "error 2: ", "28?"]);
}

#[test]
fn a_discipline_column_sets_its_rows_rules() {
    let file = "modalidade,frames\ncandlepin,35X\nFive-pin,\"[H, 5, 2]\"\nten_pin,3 5\n,X 81\nboules,X";
    check(file, &["10?", "12?", "8?", "28?", "error 6: column \"modalidade\" has \"boules\": use ten-pin"]);
}

#[test]
fn a_total_that_disagrees_gives_a_warning_with_both_figures() {
    let warning = "warning 3: the row's total is \"170\", but its balls make 28";
    check("frames,Total Score\nX 81,28.0\nX 81,170\nX 81,", &["28?", "28?", warning, "28?"]);
    check("frames,scratch,total\nX 81,28,68", &["total=68 28?"]);
}

#[test]
fn with_no_header_text_is_a_label_only_before_a_finished_game() {
    for (row, expected) in [
        (format!("Ana Lima,{FRAMES}"), "Ana Lima name=Ana Lima 162"),
        (format!("\"Lima, Ana\",14/03/2026,{BALLS},162"), "Lima, Ana name=Lima, Ana date=14/03/2026 162"),
        (format!("Ana G: {}", FRAMES.replace(',', " ")), "Ana G name=Ana G 162"),
        (format!("Ana {} -> 162 pontos WINNER", FRAMES.replace(',', " ")), "Ana name=Ana 162"),
        (format!("Week 1,{BALLS}"), "Week 1 name=Week 1 162"),
        (format!("{FRAMES},162"), "162"),
        ("9O,7/,9-,X,-8,8/,-6,X,X,X81".into(), "error 1: \"9O\" is neither"),
        (format!("{FRAMES},81"), "error 1: roll 18 (frame 10) comes after"),
        (format!("9-,{FRAMES}"), "error 1: roll"),
        ("Z,7/,9-".into(), "error 1: \"Z\" is neither a pin count nor marks; with no header, it is a label only"),
    ] {
        check(row, &[expected]);
    }
}

#[test]
fn a_bad_row_is_reported_with_its_column_and_the_rest_are_scored() {
    let rows = "X,,X\nX,7,X\nX,X7,X\nX,3-Jul,X\nX,7?,X\nX,X,81,,,,and more\nX,X,81";
    let expected = [
        "error 2: column \"F2\" is empty: roll 2 (frame 2) is missing",
        "error 3: column \"F2\" has \"7\": roll 3 (frame 2) is missing",
        "error 4: column \"F2\" has \"X7\": roll 3 (frame 3) comes after the end",
        "error 5: column \"F2\" has the date \"3-Jul\"",
        "error 6: column \"F2\" has \"7?\": ",
        "error 7: the row has 7 cells, but the header names 3",
        "56?",
    ];
    check(format!("F1,F2,F3\n{rows}"), &expected);
    let expected = [
        "error 2: column \"f1_t2\" has \"3\": frame 1 is over",
        "error 3: column \"f1_t2\" is empty: a later box has a ball",
        "error 4: column \"f1_t1\" has \"12\": roll 1 (frame 1) knocks down 12 pins",
    ];
    check(format!("{}\n10,3,4,5\n7,,4,5\n12,,4,5", boxes("f@_t#")), &expected);
}

#[test]
fn a_layout_that_cannot_be_told_gets_one_message() {
    let totals = "10,20,30,40,50,60,70,80,90,100\n";
    for (header, row, says) in [
        ("Name,Game 1,Game 2\n".into(), "Ana,150,160\n".into(), "1: no column of the header \"Name,Game 1,Game 2\""),
        ("Week,Lane,Won\n".into(), "1,7,3\n".into(), "1: no column of the header"),
        ("Frame,Ball 1,Ball 2\n".into(), "1,7,2\n".into(), "1: the sheet has a row for each frame"),
        ("Rodada,Jogada 1,Jogada 2\n".into(), "1,7,2\n".into(), "1: the sheet has a row for each frame"),
        (numbered("F#", 9) + ",Tenth\n", format!("{FRAMES}\n"), "1: the header names nine frames and then \"Tenth\""),
        ("F1,F2,F4\n".into(), "X,X,X\n".into(), "1: the column \"F4\" is repeated, or one before it is missing"),
        (numbered("F#", 10) + "\n", totals.into(), "2: the frames' columns hold running totals"),
        (String::new(), format!("1,{FRAMES}\n"), "1: a column before the balls seems to number the games"),
        (String::new(), "Ana,150,160\n".into(), "1: no row from here on is a game or a header"),
    ] {
        for rows in [2, 50] {
            check(header.clone() + &str::repeat(&row, rows), &[&format!("error {says}")]);
        }
    }
}

#[test]
fn a_workbook_is_read_sheet_by_sheet_and_one_of_notes_is_only_a_warning() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Notes").unwrap().write(0, 0, "Bring shoes").unwrap();
    let sheet = workbook.add_worksheet().set_name("Week 1").unwrap();
    sheet.write(0, 0, "Thursday league").unwrap().write_row(2, 1, ["Date", "Name", "F1", "F2", "F3"]).unwrap();
    let (day, as_date) = (ExcelDateTime::from_ymd(2026, 3, 14).unwrap(), Format::new().set_num_format("d-mmm"));
    sheet
        .write_with_format(3, 1, &day, &as_date)
        .unwrap()
        .write(3, 2, "Ana")
        .unwrap()
        .write_row(3, 3, [10, -8, 81])
        .unwrap();
    sheet.write_with_format(4, 3, &day, &as_date).unwrap();
    workbook.add_worksheet().set_name("Week 2").unwrap().write_row(0, 0, [10, 8, 1]).unwrap();
    let expected = [
        "Ana Date=2026-03-14 Name=Ana 35?",
        "error Week 1:5: column \"F1\" has the date",
        "28?",
        "warning Notes:1: \"Bring\" is neither",
    ];
    check(workbook.save_to_buffer().unwrap(), &expected);
}
