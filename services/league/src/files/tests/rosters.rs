use super::*;
use crate::rules::{Discipline, Points};

fn roster(before: &Season, text: &str) -> Vec<String> {
    let season = imported(before, &[text]);
    let bowler = |it: &crate::rules::Bowler| {
        let team = season.team(it.team).map_or("", |team| &team.name);
        format!(
            "{}|{} {team}|{}|{}/{}",
            it.name,
            it.team,
            it.entering_average.unwrap_or(0),
            it.carried_pins,
            it.carried_games
        )
    };
    season.bowlers.iter().map(bowler).collect()
}

#[test]
fn a_secretarys_program_gives_teams_carried_games_and_substitutes() {
    let text = "Name,Team#,Pos#,Team,Gndr,Pins,Games,Avg,EnteringAvg\n\
        \"Souza, Ana\",2,1,Pin Pals,W,\"4,624\",42,110,0\n\"Lima, Bruno, Jr.\",2,2,Pin Pals,M,300,2,bk157,0\n\
        VACANT,2,3,Pin Pals,,0,0,120,0\n\"Caio Reis, Jr.\",0,0,Subs,M,0,0,0,180\n";
    let expected =
        ["Ana Souza|2 Pin Pals|0|4624/42", "Bruno Lima, Jr.|2 Pin Pals|157|300/2", "Caio Reis, Jr.|0 |180|0/0"];
    assert_eq!(roster(&Season::default(), text), expected);
}

#[test]
fn every_spelling_of_a_roster_gives_the_same() {
    for text in [
        "First Name,Last Name,Book Average,Team\nAna,Souza,157,Pin Pals\n",
        "Liga de quinta;;\n\nNOME DO JOGADOR;Equipe;Média\nSouza, Ana;Pin Pals;157,8\n;;\nTotal;;157\n",
        "Bowler\tTeam\tTeam Name\tTime\tAverage\n Ana  Souza \t1\tPin Pals\t19:00\tbk157\n",
        "Nº do time;Time;Nome;Sobrenome;Média inicial\n1;Pin Pals;Ana;Souza;157.0\n",
    ] {
        assert_eq!(roster(&Season::default(), text), ["Ana Souza|1 Pin Pals|157|0/0"], "{text}");
    }
    assert_eq!(roster(&Season::default(), "Team 3\nName\nAna\nTeam 4\nBia\n"), ["Ana|3 |0|0/0", "Bia|4 |0|0/0"]);
}

#[test]
fn teams_may_be_headings_or_merged_cells() {
    for text in [
        "Team 1 - Pals\nName,Avg\nAna,170\nBia,150\n\nTeam 2: Gang\nName,Avg\nCaio,160\nSubstitutes\nDavi,140\n",
        "Thursday\nPals\nName,Avg\nAna,170\nBia,150\nGang\nName,Avg\nCaio,160\nReservas\nName,Avg\nDavi,140\n```\n",
        "Name,Avg\n1. Pals\nAna,170\nBia,1.5E+02\nMédia geral,160\n2 - Gang\nCaio,160\nSubs\nDavi,140\n",
        "Name,Team,Avg\nAna,Pals,170\nBia,,150\nCaio,Gang,160\nDavi,Subs,140\n",
        "Team,Name,Avg\nPals,,\n,Ana,170\n,Bia,150\nGang,,\n,Caio,160\nSubs,,\n,Davi,140\n",
        "Name,Team,Avg\nAna,Pals,170\nBia,Pals,150\nCaio,Gang,160\nDavi,,140\n",
    ] {
        let expected = ["Ana|1 Pals|170|0/0", "Bia|1 Pals|150|0/0", "Caio|2 Gang|160|0/0", "Davi|0 |140|0/0"];
        assert_eq!(roster(&Season::default(), text), expected, "{text}");
    }
    let report = import(&mut Season::default(), &["Name,Avg\nPin Pals\nAna,170\n"]);
    assert_eq!(listed(&report.warnings), "2 TAKEN_FOR_A_BOWLER");
    assert_eq!(errors(&Season::default(), "Name,Avg,,Name,Avg\nAna,170,,Caio,160\n"), "1 CONFLICT");
    assert_eq!(errors(&Season::default(), "Place,Name,Won,Lost,Avg\n1,Pals,4,0,290\n"), " NO_HEADER");
}

#[test]
fn a_second_roster_moves_bowlers_and_leaves_what_it_does_not_say() {
    let before = imported(&Season::default(), &["Name,Team,Avg\nAna Souza,1,150\nBia,1,160\n"]);
    assert_eq!(
        roster(&before, "Name,Team\nANA SOUZA,2\nCaio,\n"),
        ["Ana Souza|2 |150|0/0", "Bia|1 |160|0/0", "Caio|0 |0|0/0"]
    );
}

#[test]
fn namesakes_are_told_apart_by_their_teams() {
    let before = imported(&Season::default(), &["Name,Team\nJoão,1\nJoao,2\n"]);
    assert_eq!(roster(&before, "Name,Team,Avg\nJoão,2,170\n"), ["João|1 |0|0/0", "Joao|2 |170|0/0"]);
    assert_eq!(errors(&before, "Name,Avg\nJoão,170\n"), "2 AMBIGUOUS_NAME");
    assert_eq!(errors(&before, "Name,Team\nBia,1\nbia,1\n"), "2 CONFLICT, 3 CONFLICT");
}

#[test]
fn a_bad_roster_is_reported_by_row() {
    let errors = |text| errors(&Season::default(), text);
    assert_eq!(
        errors("Name,Avg\nAna,301\nBia,lots\nSouza, Caio,150\n"),
        "4 INVALID_CELL, 2 INVALID_CELL, 3 INVALID_CELL"
    );
    assert_eq!(errors("Name,Team#,Team\nAna,1,Pals\nBia,1,Gang\nCaio,1000,\n"), "3 CONFLICT, 4 INVALID_CELL");
    assert_eq!(errors("Ana,150\nBia,160\n"), " NO_HEADER");
    assert_eq!(errors("\0\0\0\u{1}\0\0\0\u{2}\0\0\0\0\0"), " UNREADABLE_FILE");
    let crowd = String::from_iter((0..2_500).map(|number| format!("P{number}\n")));
    assert_eq!(errors(&format!("Name\n{crowd}")), "2002 CONFLICT");
}

#[test]
fn rules_are_read_by_name() {
    let text = "Regra;Valor\nHandicap base;400\nHANDICAP PERCENT;80%\nteam_game_points;1,5\nDiscipline;Five pin\n";
    let rules = imported(&Season::default(), &[text]).rules;
    assert_eq!((rules.handicap.base, rules.handicap.percent, rules.games), (400, 80, 3));
    assert_eq!((rules.points.team_game, rules.discipline), (Points(1_500), Discipline::FivePin));
    assert_eq!(
        errors(&Season::default(), "Rule,Value\nlanes,3\ngames,many\nteam size,9\n"),
        "2 INVALID_CELL, 3 INVALID_CELL,  CONFLICT"
    );
}
