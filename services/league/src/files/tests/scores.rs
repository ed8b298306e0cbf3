use super::*;
use crate::rules::{Week, tests::on_lane};

/// Two teams of two, who meet on 4 and 11 March for two games. The keys are `b1` to `b5`.
fn league() -> Season {
    let rules = "Rule,Value\nteam size,2\ngames,2\n";
    let roster = "Name,Team,Avg\nAna Souza,Pals,117\nBia,Pals,150\nCaio,Gang,150\nDavi,Gang,150\nEva,,150\n";
    let schedule =
        "Week,Date,Lane,Team\n1,2027-03-04,1,Pals\n1,2027-03-04,2,Gang\n2,2027-03-11,1-2,2\n2,2027-03-11,1-2,1\n";
    imported(&Season::default(), &[schedule, roster, rules])
}

fn first_week(texts: &[&str]) -> crate::rules::Match {
    imported(&league(), texts).weeks[0].matches[0].clone()
}

#[test]
fn every_spelling_of_a_week_gives_the_same() {
    for text in [
        "Week,Name,Game 1,Game 2\n1,Ana Souza,a,i173\n1,Bia,150,160\n1,Caio,1,2\n1,Davi,3,4\n",
        "week 1.csv::\nBowler;Game 1;Game 2;Series\nSOUZA, ANA;A107;173i;280\nbia;150;160;310\nCaio;1;2;3\nDavi;3;4;7\nEva;;;\n",
        "Quinta, semana 1\n\nJogador\t1º jogo\t2º jogo\tJogo 3\nAna Souza\ta\ti173\t0\nBia\t150,0\t160\t0\nTotal\t257\t333\t0\n\
            Jogador\t1º jogo\t2º jogo\tJogo 3\nCaio\t1\t2\t\nDavi\t3\t4\t-\n",
        "Date,Name,1,2\n03/04/27,Ana Souza,a,i173\n3/4/2027,Bia,150,160\n\"Mar 4, 2027\",Caio,1,2\n4 de março de 2027,Davi,3,4\n",
        "Week,Name,G1,G2\n1,Davi,3,4\n1,Bia,150,160\n1,Caio,1,2\n1,Ana Souza,a,i173\n",
        "Week,Lane,Team,Name,1st,2nd\n1,1-2,Pals,Ana Souza,a,i173\n,,,Bia,150,160\n,,Gang,Caio,1,2\n,,,Davi,3,4\n",
        "1ª Rodada - 02/03/2027\nName,Time,G1,G2\nTeam 1\nAna Souza,19:00,a,i173\nBia,,150,160\nGang\nCaio,,1,2\nDavi,,3,4\n",
        "Week 04/03/2027\nName,G1,G2\nAna Souza,a,i173\nBia,150,160\nCaio,1,2\nDavi,3,4\nDavi,3,4\n11/03/2027\nBia,9,9\n",
        "Week,Pos,Name,G1,G2\n1,2,Davi,3,4\n1,2,Bia,150,160\n1,1,Caio,1,2\n1,1,Ana Souza,a,i173\n",
    ] {
        assert_eq!(first_week(&[text]), on_lane(1, "1: b1 a i173, b2 150 160 | 2: b3 1 2, b4 3 4"), "{text}");
    }
}

#[test]
fn one_bowlers_own_sheet_goes_to_their_place() {
    let expected = on_lane(1, "1: -, b2 150 160 | 2:");
    let sheet = "Week,Date,Gm1,Gm2,Gm3\n1,04/03/2027,150,160,\n";
    assert_eq!(first_week(&[&format!("Bia.csv::\n{sheet}")]), expected);
    assert_eq!(first_week(&[&format!("Bowler:,Bia\n{sheet}")]), expected);
    assert_eq!(errors(&league(), sheet), "2 UNKNOWN_NAME");
    assert_eq!(errors(&league(), &format!("Bia\n{sheet}Nobody\n{sheet}")), "6 UNKNOWN_NAME");
    let both = first_week(&[&format!("Bia\n{sheet}\nAna Souza\n{}", sheet.replace("150", "99"))]);
    assert_eq!(both, on_lane(1, "1: b1 99 160, b2 150 160 | 2:"));
}

#[test]
fn a_correction_changes_only_its_line_and_a_whole_line_up_replaces_the_last() {
    let mut before = league();
    before.record_match(1, on_lane(1, "1: b1 1 2, b2=140 3 4 | 2: b3 5 6, b4 7 8")).unwrap();
    let after = |text| imported(&before, &[text]).weeks[0].matches[0].clone();
    assert_eq!(after("Week,Name,G1,G2\n1,Bia,30,40\n"), on_lane(1, "1: b1 1 2, b2=140 30 40 | 2: b3 5 6, b4 7 8"));
    assert_eq!(after("Week,Name,G1\n1,Bia,30\n"), on_lane(1, "1: b1 1 2, b2=140 30 4 | 2: b3 5 6, b4 7 8"));
    let whole = "Week,Team,Name,G1,G2\n1,Gang,Eva,50,60\n1,Gang,Vacant,v120,v\n";
    assert_eq!(after(whole), on_lane(1, "1: b1 1 2, b2=140 3 4 | 2: b5 50 60, - a a"));
    assert_eq!(errors(&before, "Week,Team,Name,G1,G2\n1,Gang,Eva,50,60\n"), "2 CONFLICT");
}

#[test]
fn each_fault_is_reported_with_its_row() {
    let rows = "1,Ana,1,2\n1,Bia,301,2\n1,Bia,,2\n1,Eva,1,2\n,Bia,1,2\n1,Bia,x,2\n1,Bia,1,2,3\n1,Bia,v,2\n1,Bia,-5,2\n1,Bia,1.5,2\n";
    let report = import(&mut league(), &[&format!("Week,Name,G1,G2,G3\n{rows}")]);
    assert_eq!(
        listed(&report.errors),
        "2 UNKNOWN_NAME, 3 IMPOSSIBLE_SCORE, 4 IMPOSSIBLE_SCORE, 5 MISSING_TEAM, 6 MISSING_WEEK, 7 IMPOSSIBLE_SCORE, \
         8 IMPOSSIBLE_SCORE, 9 IMPOSSIBLE_SCORE, 10 IMPOSSIBLE_SCORE, 11 IMPOSSIBLE_SCORE"
    );
    assert_eq!(report.errors[0].to_string(), "file.csv:2: \"Ana\" is not on the roster, which has \"Ana Souza\"");
    assert_eq!(errors(&league(), "Week,Name,G1\n1,Bia,1\n1,Bia,2\n"), "3 CONFLICT");
    assert_eq!(errors(&league(), "Semana 2 de janeiro\nName,G1\nBia,1\n"), "3 MISSING_WEEK");
    assert_eq!(errors(&league(), "Week,Name,G1\n3,Bia,1\n"), "2 NO_MATCH");
    assert_eq!(errors(&league(), "Week,Team,Name,G1\n1,Mob,Bia,1\n1,7,Bia,1\n"), "2 UNKNOWN_TEAM, 3 UNKNOWN_TEAM");
    assert_eq!(errors(&league(), "Week,Lane,Name,G1\n1,1,Ana Souza,1\n1,3,Bia,1\n"), "3 CONFLICT");
    assert_eq!(errors(&league(), "Name,G1,G2,G1,G2\nBia,1,2,3,4\n"), "1 CONFLICT");
}

#[test]
fn a_name_that_two_have_needs_its_team() {
    let mut league = league();
    league.bowlers[2].name = "Bía".into();
    assert_eq!(errors(&league, "Week,Name,G1\n1,Bia,1\n"), "2 AMBIGUOUS_NAME");
    assert_eq!(imported(&league, &["Week,Team,Name,G1\n1,2,Bia,1\n"]).weeks[0].matches[0], on_lane(1, "1: | 2: b3 1"));
}

#[test]
fn what_is_only_doubtful_is_a_warning() {
    let text = "Week,Name,Avg,G1,G2,Series\n1,Ana Souza,117,a107,a108,\n1,Bia,bk157,0,160,160\n1,Caio,99,100,100,210\n";
    let mut season = league();
    let report = import(&mut season, &[text]);
    assert_eq!(listed(&report.warnings), "3 ZERO_GAME, 4 SERIES_DIFFERS, 2 SCORE_DIFFERS, 4 SIDE_UNFINISHED");
    assert_eq!(report.warnings[2].message, "\"a108\" counts as 107, by the league's rules");
    assert_eq!([1, 2].map(|index| season.bowlers[index].entering_average), [Some(157), Some(150)]);
}

#[test]
fn the_averages_beside_a_weeks_scores_are_not_entering_ones() {
    let mut season = league();
    let report = import(&mut season, &["Name,Avg\nBia,200\n", "week 2.csv::\nWeek 1\nName,G1\nBia,200\n"]);
    assert_eq!(listed(&report.warnings), "2 AVERAGE_IGNORED, 2 WEEK_DIFFERS, 3 SIDE_UNFINISHED");
    assert_eq!((season.bowlers[1].entering_average, season.weeks[0].has_scores()), (Some(150), true));
}

#[test]
fn a_date_that_reads_both_ways_is_never_guessed() {
    let bare = Season { weeks: Vec::new(), ..league() };
    let dates = |rows: &str| {
        let season = imported(&bare, &[&format!("Date,Lane,Team\n{rows}")]);
        Vec::from_iter(season.weeks.iter().map(|week| format!("{} {}", week.number, week.date.unwrap())))
    };
    assert_eq!(errors(&bare, "Date,Lane,Team\n03/04/2027,1,1\n"), "2 MISSING_WEEK");
    assert_eq!(dates("13/04/2027,1,1\n06/04/2027,1,1\n"), ["1 2027-04-06", "2 2027-04-13"]);
    assert_eq!(dates("03/04/2027,1,1\n03/11/2027,1,1\n"), ["1 2027-03-04", "2 2027-03-11"]);
    let report = import(&mut bare.clone(), &["Week,Date,Lane,Team\n1,03/04/2027,1,1\n1,03/04/2027,2,2\n"]);
    assert_eq!((listed(&report.errors), listed(&report.warnings)), (String::new(), "2 DATE_IGNORED".into()));
}

#[test]
fn scores_of_a_position_round_find_their_sides() {
    let mut league = league();
    league.record_match(1, on_lane(1, "1 forfeit: | 2: b3 200 200, b4 200 200")).unwrap();
    league
        .set_week(Week { number: 2, position_round: true, matches: vec![on_lane(5, "0:|0:")], ..Week::default() })
        .unwrap();
    assert_eq!(imported(&league, &["Week,Name,G1\n2,Ana Souza,9\n"]).weeks[1].matches, [on_lane(5, "2: | 1: b1 9")]);
}
