//! What the lanes say of a match, and which of the season's bowlers its players are.

use boliche_text::name_key;

use super::{
    merge::{Cell, Place, places, to_lines},
    side_of,
};
use crate::rules::{Bowler, SUBSTITUTES, Score, Season, Side};

#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) session_id: String,
    pub(crate) first_session_id: String,
    pub(crate) sequence: i64,
    pub(crate) lane: i32,
    pub(crate) closed: bool,
    pub(crate) sides: Vec<SheetSide>,
}

#[derive(Clone, Debug)]
pub(crate) struct SheetSide {
    pub(crate) team: i32,
    /// For each place and game, whose it is and what it has come to.
    pub(crate) places: Vec<Vec<(SheetPlayer, Option<Score>)>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SheetPlayer {
    /// On the lanes.
    pub(crate) id: String,
    /// Empty for a substitute who has only just come in.
    pub(crate) key: String,
    /// Empty for a vacancy.
    pub(crate) name: String,
    pub(crate) bowler_id: Option<String>,
    pub(crate) typed_average: Option<i32>,
}

impl Season {
    /// The sides that bowl, and the substitutes among them whom the season does not have yet.
    pub(super) fn read_sheet(&self, sheet: &Sheet) -> (Vec<Side>, Vec<Bowler>) {
        let (mut sides, mut newcomers) = (Vec::new(), Vec::new());
        let (size, games) = (self.rules.places(), self.rules.game_count());
        let night = self.nights.values().find(|night| night.first_session_id == sheet.first_session_id);
        for SheetSide { team, places: on_lanes } in sheet.sides.iter().filter(|side| !side.places.is_empty()) {
            let said = night.and_then(|night| side_of(&night.sides, *team)).map(|side| places(side, games));
            let mut cell = |place: usize, (game, (player, score)): (usize, &(SheetPlayer, Option<Score>))| {
                let before = said.as_ref().and_then(|said| self.bowler(&said.get(place)?.get(game)?.bowler));
                let bowler = self.key_of(player, *team, before, &mut newcomers);
                Cell { bowler, typed_average: player.typed_average, score: *score }
            };
            let places = on_lanes.iter().enumerate().take(size).map(|(place, cells)| {
                cells.iter().enumerate().take(games).map(|each| cell(place, each)).collect::<Place>()
            });
            sides.push(Side { team: *team, forfeit: false, lines: to_lines(&Vec::from_iter(places)) });
        }
        (sides, newcomers)
    }

    /// Of namesakes, it takes the team's own before a substitute, and a substitute before another team's. `before` is
    /// whose game the last sheet said this was.
    fn key_of(&self, player: &SheetPlayer, team: i32, before: Option<&Bowler>, newcomers: &mut Vec<Bowler>) -> String {
        if player.name.is_empty() {
            return String::new();
        }
        let (name, all) = (name_key(&player.name), || self.bowlers.iter().chain(&*newcomers));
        let linked = || all().find(|it| it.bowler_id.is_some() && it.bowler_id == player.bowler_id);
        let namesakes = all().filter(|it| name_key(&it.name) == name);
        let named = || namesakes.min_by_key(|it| (it.team != team, it.team != SUBSTITUTES));
        // An erasure changes a key here and on the lanes, but not at one stroke.
        let same_place = before.filter(|_| !player.key.is_empty());
        if let Some(known) = self.bowler(&player.key).or_else(linked).or_else(named).or(same_place) {
            return known.key.clone();
        }
        let mut keys = (1..=u32::MAX).map(|number| format!("substitute {number}"));
        let key = keys.find(|key| all().all(|it| it.key != *key)).unwrap_or_default();
        let (name, bowler_id) = (player.name.clone(), player.bowler_id.clone());
        newcomers.push(Bowler { key: key.clone(), name, bowler_id, ..Bowler::default() });
        key
    }
}
