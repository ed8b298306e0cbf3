//! Files that give the result of a clean one.

use super::*;

/// Checks the report, and gives the warnings.
#[track_caller]
fn warnings(board: impl AsRef<[u8]>, plays: impl AsRef<[u8]>) -> Vec<String> {
    let replayed = replay(board, plays).unwrap();
    assert_eq!(replayed.report, REPORT);
    replayed.warnings
}

#[track_caller]
fn same(board: impl AsRef<[u8]>, plays: impl AsRef<[u8]>) {
    assert_eq!(warnings(board, plays), [""; 0]);
}

#[track_caller]
fn same_if_both<T: AsRef<[u8]>>(change: impl Fn(&str) -> T) {
    same(change(BOARD), change(PLAYS));
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn any_line_end_or_none_at_the_last() {
    for end in ["\r\n", "\r", "\r\r\n"] {
        same_if_both(|text| text.replace('\n', end));
    }
    same_if_both(|text| text.trim_end().to_owned());
}

#[test]
fn a_byte_order_mark_or_a_ctrl_z() {
    same_if_both(|text| format!("\u{FEFF}{text}\u{1A}"));
    same_if_both(|text| format!("\u{FEFF}\u{FEFF}{}\u{1A}", text.trim_end()));
}

#[test]
fn utf16_in_either_order_with_or_without_its_mark() {
    for mark in ["", "\u{FEFF}"] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            same_if_both(|text| format!("{mark}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>());
        }
    }
}

#[test]
fn windows_1252() {
    let encode = |text: String| encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
    same(encode(BOARD.replace(";200;", ";“R$\u{A0}200”;")), PLAYS);
    assert!(warnings(encode(format!("Imobiliário\n{BOARD}")), PLAYS)[0].contains("Imobiliário"));
}

#[test]
fn blank_lines_and_rows_of_bare_separators() {
    for blank in ["", " \t", ";;;", ",,", "\"\";\"\""] {
        same_if_both(|text| each_line(text, |line| format!("{blank}\n{line}\n{blank}")));
    }
}

#[test]
fn spaces_or_quotes_around_fields_or_lines() {
    same_if_both(|text| each_line(text, |line| format!(" {} ", line.replace(';', "\t; ").replace('%', " % "))));
    same_if_both(|text| each_line(text, |line| format!("\"{}\"", line.replace(';', "\";\""))));
    same_if_both(|text| each_line(text, |line| format!("'{}'", line.replace(';', "', '").replace('%', "'%'"))));
    same_if_both(|text| each_line(text, |line| format!("\"{line}\"")));
}

#[test]
fn empty_trailing_fields() {
    for padding in [";", ";;\"\"; ", &";".repeat(16_384)] {
        same_if_both(|text| each_line(text, |line| format!("{line}{padding}")));
    }
}

#[test]
fn extra_fields_on_a_start_or_skip_line() {
    same(with_line(&with_line(BOARD, 2, "1;1;1;0;0;0"), 4, "3;4;2;prisão"), PLAYS);
}

#[test]
fn dump_in_any_form_or_not_at_all() {
    for dump in ["dump", "7;DUMP", "7;Dump;", "\"7\";\"DUMP\"", "7;;DUMP", "7,DUMP", ""] {
        same(BOARD, PLAYS.replace("DUMP", dump));
    }
    same(BOARD, PLAYS.replace("DUMP", "").replace("7%", "6%"));
}

#[test]
fn repeated_line_ids() {
    same(with_line(BOARD, 4, "1;4;2"), with_line(PLAYS, 4, "1;1;2"));
}

#[test]
fn tabs_or_commas_throughout_under_any_header() {
    for separator in ["\t", ",", ",\t"] {
        same_if_both(|text| text.replace(';', separator));
        same_if_both(|text| text.replace([';', '%'], separator));
        same_if_both(|text| each_line(text, |line| line.replace(';', separator) + separator));
    }
    same(BOARD.replace(';', ","), PLAYS);
}

#[test]
fn semicolons_in_the_header() {
    same(BOARD, PLAYS.replace('%', ";"));
    assert_eq!(replay(BOARD, "1;2;5.00\nDUMP").unwrap().report.lines().nth(2), Some("3:1-5.00;2-5.00"));
}

#[test]
fn amounts_as_people_write_them() {
    for cash in ["1000,00", "1000.0", "R$ 1000", "R$1.000,00", "R$ 1,000.00", "1 000", "\"1000,00\"", "01000"] {
        same(BOARD, PLAYS.replace("1000", cash));
    }
    same(with_line(BOARD, 3, "2.0;2.0;3.0;1.0;R$ 200,00;10 %"), PLAYS);
    same(with_line(&BOARD.replace(';', ","), 3, "2,2,3,1,\"200,00\",10%"), PLAYS);
    same(with_line(&BOARD.replace(';', "\t"), 3, "2\t2\t3\t1\t200,00\t10,0%"), PLAYS);

    let cash = |amount| replay(BOARD, format!("1%2%{amount}")).unwrap().statistics.unwrap().players[0].cash_cents;
    assert_eq!(["150,5", "150.05", "1.234.567", "1.234.567,89"].map(cash), [15_050, 15_005, 123_456_700, 123_456_789]);
}

#[test]
fn a_title_above_the_header_warns() {
    for title in ["Banco", "Jogo 2", "2º jogo;;", "Partida 3, 2024", "01/03/2024", "100% boliche", "sep=;", "# 1;x"] {
        let warnings = warnings(format!("{title}\n\n{BOARD}"), format!("{title}\n{PLAYS}"));
        assert!(warnings.len() == 2 && warnings[0].starts_with("board:1: "), "{warnings:?}");
    }
}

#[test]
fn column_names_below_the_header_warn() {
    for names in ["id;jogador;dado", "a,b,c", "Rodada 1", "-----", "col1;col2;col3", "id;tipo;aluguel (%)"] {
        let insert = |text: &str| text.replacen('\n', &format!("\n{names}\n"), 1);
        let warnings = warnings(insert(BOARD), insert(PLAYS));
        assert!(warnings.len() == 2 && warnings[1].starts_with("plays:2: "), "{warnings:?}");
    }
}

#[test]
fn many_titles_make_one_warning() {
    let expected = "board:1: \"x\" is skipped as a title or column names, as is the rest up to line 5000";
    assert_eq!(warnings("x\n".repeat(5_000) + BOARD, PLAYS), [expected]);
}

#[test]
fn a_count_that_disagrees_with_the_lines_warns() {
    for count in ["0", "4", "4000000000", "99999999999999999999999999"] {
        assert_eq!(
            warnings(with_line(BOARD, 1, count), with_line(PLAYS, 1, &format!("{count}%2%1000"))),
            [
                "board:1: the header's count of squares is wrong; going by the 5 found",
                "plays:1: the header's count of instructions is wrong; going by the 7 found",
            ]
        );
    }
}

#[test]
fn lines_after_dump_are_ignored_with_a_warning() {
    for more in ["8;1;1\n9;2;2", "junk", "DUMP", &"x".repeat(200_000)] {
        let expected = "plays:9: the game ended at DUMP, so the file is ignored from here on";
        assert_eq!(warnings(BOARD, format!("{PLAYS}{more}")), [expected]);
    }
}

#[test]
fn moves_after_one_player_is_left_warn_even_if_malformed() {
    let (board, plays) = ("2\n1;1;1\n2;2;3;1;100;150", "3%2%100\n1;1;1\n2;2;1\n");
    let clean = replay(board, format!("{plays}DUMP")).unwrap();
    assert_eq!(clean.warnings, [""; 0]);
    for more in ["3;1;1\n".repeat(10), "3:1;9\nDUMP".into(), "x".repeat(200_000)] {
        let replayed = replay(board, format!("{plays}{more}")).unwrap();
        assert_eq!(replayed.report, clean.report);
        assert_eq!(replayed.warnings, ["plays:4: only one player is left, so the file is ignored from here on"]);
    }
}

#[test]
fn a_single_player_warns() {
    let replayed = replay(BOARD, "2%1%1000\n1;1;1\nDUMP").unwrap();
    assert!(replayed.report.starts_with("1:0\n2:1-0\n3:1-1000.00\n"));
    assert_eq!(replayed.warnings, ["plays:1: a single player has won before any move"]);
}
