//! What the lanes say of a match, beside what the secretary types.

use super::*;

const KEY: NightKey = NightKey { week: 1, team: 1 };

/// Doubles of three games. Rui is a substitute.
fn league() -> Season {
    let averages = [("ana", 175), ("bia", 150), ("caio", 160), ("davi", 140), ("rui", 200)];
    let mut season = season(2, 3, &averages.map(|(key, average)| (key, Some(average))));
    season.bowlers.iter_mut().zip([1, 1, 2, 2, 0]).for_each(|(bowler, team)| bowler.team = team);
    season.bowl(&["1: | 2:"]);
    season
}

impl Season {
    /// The lanes know each player by name alone.
    fn hear(&mut self, sequence: i64, text: &str) -> &mut Self {
        let side = |side: &Side| {
            let cell = |place, game| {
                let (line, own) = side.holder(place, game).map(|(index, own)| (&side.lines[index], own)).unwrap();
                let player = SheetPlayer { id: line.bowler.clone(), name: line.bowler.clone(), ..Default::default() };
                (SheetPlayer { typed_average: line.typed_average, ..player }, line.games.get(own).copied())
            };
            let places = (0..side.starters()).map(|place| (0..3).map(|game| cell(place, game)).collect());
            SheetSide { team: side.team, places: places.collect() }
        };
        let sides = on_lane(1, text).sides.iter().map(side).collect();
        let sheet =
            Sheet { session_id: "s".into(), first_session_id: "s".into(), sequence, lane: 1, closed: false, sides };
        self.take_sheet(KEY, &sheet).unwrap();
        self
    }

    fn type_in(&mut self, text: &str) -> &mut Self {
        self.type_match(1, on_lane(1, text)).unwrap();
        self
    }

    #[track_caller]
    fn has(&mut self, text: &str) -> &mut Self {
        assert_eq!(self.weeks[0].matches, [on_lane(1, text)]);
        self
    }
}

#[test]
fn a_substitute_who_comes_in_has_their_own_handicap_and_average() {
    let mut season = league();
    season.rules.points.bowler_game = Points::whole(1);
    season.type_in("1: ana i100, bia 150 150 150, 1/2 rui 210 190 | 2: caio 160 160 160, davi 140 140 140");
    let results = season.results(None);
    let side = &results.matches[0].sides[0];
    assert_eq!(Vec::from_iter(side.totals()), [250 + 40 + 63, 360 + 18 + 63, 340 + 18 + 63]);
    assert_eq!(Vec::from_iter(side.lines.iter().map(|line| f64::from(line.won))), [0.0, 3.0, 1.0]);
    assert_eq!([0, 4].map(|index| results.bowlers[index].tally.games), [0, 2]);

    for wrong in [
        "1: ana 1 2, bia, 1/2 rui",
        "1: ana, 1/2 rui, bia",
        "1: ana, 2/2 rui",
        "1: ana, 1/1 rui",
        "1: ana, 1/3 rui 1 2",
    ] {
        assert!(season.record_match(1, on_lane(1, wrong)).is_err(), "{wrong}");
    }
}

#[test]
fn a_start_fills_the_places_from_the_roster_and_then_with_vacancies() {
    let mut season = league();
    season.bowlers[3].team = SUBSTITUTES;
    let sides = season.line_ups(1, on_lane(1, "1: bia a | 2:")).unwrap();
    let bowlers =
        sides.iter().flat_map(|side| &side.bowlers).map(|it| (&*it.key, it.handicap, it.absent_score, it.absent));
    let expected = [("bia", 63, 140, true), ("ana", 40, 165, false), ("caio", 54, 150, false), ("", 90, 120, false)];
    assert_eq!(Vec::from_iter(bowlers), expected);

    let bowling = |text| season.line_ups(1, on_lane(1, text)).map(|sides| [0, 1].map(|at| sides[at].bowlers.len()));
    assert_eq!(bowling("1 forfeit: | 2:"), Ok([0, 2]));
    assert_eq!(bowling("1: | 2: caio 1 2 3, davi 1 2 3"), Ok([2, 0]));
    assert_eq!(bowling("1: ana 150 | 2:"), Err(Error::AlreadyEntered(1)));
}

#[test]
fn a_sheet_counts_once_and_an_older_one_not_at_all() {
    let mut season = league();
    season.hear(5, "1: ana 150, bia | 2: caio, davi");
    let after = season.clone();
    season.hear(5, "1: ana 1, bia | 2: caio, davi").hear(4, "1: ana, bia | 2: caio, davi");
    assert_eq!(season, after);
    season.hear(6, "1: ana, bia | 2: caio, davi").has("1: ana, bia | 2: caio, davi");
}

#[test]
fn what_the_secretary_types_stays_and_all_else_flows_on() {
    let mut season = league();
    season.hear(1, "1: ana 150, bia 140 | 2: caio 130, davi 120");
    season.type_in("1: bia 140, ana=180 155 | 2 forfeit: rui 130, davi 120");
    season.hear(2, "1: ana 149 151, bia 141 142 | 2: caio 130 131, davi 120 121");
    season.has("1: bia 141 142, ana=180 155 151 | 2 forfeit: rui 130 131, davi 120 121");
    let overrides = season.nights[&KEY].overrides(&season.weeks[0].matches[0], 3);
    assert_eq!(overrides, [Override { team: 1, bowler: "ana".into(), game: 1, on_lanes: Some(Score::Bowled(149)) }]);

    season.forget_lanes();
    season.has("1: bia, ana=180 155 | 2 forfeit: rui, davi");
    season.hear(1, "1: ana 150 10, bia 140 | 2: caio 130, davi 120");
    season.has("1: bia 140, ana=180 155 10 | 2 forfeit: rui 130, davi 120");
}

#[test]
fn a_typed_game_is_not_lost_when_the_one_before_it_is_taken_back() {
    let mut season = league();
    season.hear(1, "1: ana 150, bia | 2: caio, davi").type_in("1: ana 150 160, bia | 2: caio, davi");
    season.hear(2, "1: ana, bia | 2: caio, davi").has("1: ana 150 160, bia | 2: caio, davi");
}

#[test]
fn a_blank_is_the_lanes_game_and_a_match_that_is_cleared_afterwards_can_be_bowled_again() {
    let mut season = league();
    season.hear(1, "1: ana 150 160, bia 140 | 2: caio 130, davi").type_in("1: ana 155, bia | 2:");
    season.has("1: ana 155 160, bia 140 | 2: caio 130, davi");

    let earlier = Night { first_session_id: "r".into(), closed: true, ..Night::clone(&season.nights[&KEY]) };
    season.nights.insert(KEY, earlier.into());
    season.hear(1, "1: ana, bia | 2: caio, davi").has("1: ana 155 160, bia 140 | 2: caio 130, davi");
    season.type_in("1: ana 99, bia | 2:").has("1: ana 99 160, bia 140 | 2: caio 130, davi");
    season.type_in("1: | 2:").has("1: | 2:");
    season.hear(1, "1: ana 99, bia | 2: caio, davi").has("1: ana 99, bia | 2: caio, davi");
}

#[test]
fn an_absence_typed_beforehand_gives_way_to_a_late_arrival() {
    let mut season = league();
    season.type_in("1: ana a a a | 2:").hear(1, "1: ana, bia | 2: caio, davi");
    season.hear(2, "1: ana a 170, bia | 2: caio, davi").has("1: ana a 170, bia | 2: caio, davi");
}

#[test]
fn a_substitute_is_found_by_name_or_joins_the_league() {
    let mut season = league();
    season
        .hear(1, "1: ana 150, Zé 99, 1/2 RUI | 2: caio, davi")
        .hear(2, "1: ana 150, ze 99 98, 1/2 RUI 180 | 2: caio, davi");
    let lines = &season.weeks[0].matches[0].sides[0].lines;
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| &*season.bowler(&line.bowler).unwrap().name)),
        ["ana", "Zé", "rui"]
    );
    assert_eq!((season.bowlers.len(), season.bowlers[5].team), (6, SUBSTITUTES));
}

#[test]
fn a_substitute_is_found_as_an_import_would_find_them() {
    let mut season = league();
    season.bowlers[4].name = "D'Avila, Rui".into();
    season.hear(1, "1: ana 150, RuiDávila 99 | 2: caio, davi");
    assert_eq!((&*season.weeks[0].matches[0].sides[0].lines[1].bowler, season.bowlers.len()), ("rui", 5));
}

#[test]
fn a_date_holds_the_lanes_of_the_matches_that_are_still_to_be_bowled() {
    let (mut league, day) = (League { season: league(), ..League::default() }, jiff::civil::date(2027, 1, 14));
    let matches = vec![on_lane(1, "1: | 2:"), on_lane(5, "3: | 4:")];
    league.season.set_week(Week { number: 1, date: Some(day), matches, ..Week::default() }).unwrap();
    let held = |league: &League| {
        Vec::from_iter(league.dates().into_iter().map(|(date, it)| (date.day(), it.lanes, it.started)))
    };
    assert_eq!((held(&league), league.minutes()), (vec![(14, vec![1, 2, 5, 6], false)], 75));
    league.season.postpone_match(1, 5, day.tomorrow().ok()).unwrap();
    league.season.hear(1, "1: ana 150, bia | 2: caio 150, davi");
    assert_eq!(held(&league), [(14, vec![1, 2], true), (15, vec![5, 6], false)]);
    league.archived = true;
    assert_eq!(held(&league), []);
}
