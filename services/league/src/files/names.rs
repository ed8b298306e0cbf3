//! Finds bowlers and teams by their names, however those are typed.

use std::collections::HashMap;

use boliche_table::words;
use boliche_text::{folded, name_key};

use super::{
    Column, Remark,
    cell::{is_blank, whole_number},
    row::Cells,
    title,
};
use crate::rules::{Bowler, Season};

const VACANCIES: &[&str] = &["vacant", "vacancy", "vago", "vaga"];
const SUBSTITUTE_TEAMS: &[&str] =
    &["sub", "subs", "substitute", "substitutes", "reserva", "reservas", "suplente", "suplentes"];

pub(super) fn is_vacancy(name: &str) -> bool {
    words(name).first().is_some_and(|word| VACANCIES.contains(&&**word))
}

pub(super) fn is_substitutes(name: &str) -> bool {
    SUBSTITUTE_TEAMS.contains(&&*folded(name))
}

pub(super) fn teams_named(season: &Season, name: &str) -> Vec<i32> {
    let wanted = folded(name);
    season.teams.iter().filter(|it| !it.name.is_empty() && folded(&it.name) == wanted).map(|it| it.number).collect()
}

/// The bowlers that a season had when this was made.
pub(super) struct Directory {
    bowlers: Vec<Bowler>,
    by_key: HashMap<String, usize>,
    by_name: HashMap<String, Vec<usize>>,
}

impl Directory {
    pub(super) fn new(season: &Season) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, bowler) in season.bowlers.iter().enumerate() {
            by_name.entry(name_key(&bowler.name)).or_default().push(index);
        }
        let by_key = season.bowlers.iter().map(|bowler| bowler.key.clone()).zip(0..).collect();
        Self { bowlers: season.bowlers.clone(), by_key, by_name }
    }

    pub(super) fn with_key(&self, key: &str) -> Option<&Bowler> {
        self.bowlers.get(*self.by_key.get(key)?)
    }

    pub(super) fn named(&self, name: &str) -> Vec<&Bowler> {
        self.by_name.get(&name_key(name)).into_iter().flatten().filter_map(|&index| self.bowlers.get(index)).collect()
    }

    /// Someone who has a word of this name, to suggest.
    pub(super) fn like(&self, name: &str) -> Option<&Bowler> {
        let wanted = words(name);
        let shared = |bowler: &&Bowler| words(&bowler.name).iter().filter(|word| wanted.contains(word)).count();
        self.bowlers.iter().rev().max_by_key(shared).filter(|best| shared(best) > 0)
    }
}

/// How a row names its team.
#[derive(Clone)]
pub(super) enum TeamName {
    /// With its name, if there is a column for each.
    Number(i32, String),
    Name(String),
}

impl Cells<'_> {
    /// From one column, or two.
    pub(super) fn name(&self) -> String {
        let first = if self.has(Column::FirstName) { Column::FirstName } else { Column::Name };
        match (self.text(first), self.text(Column::LastName)) {
            (first, last) if first.is_empty() && last.is_empty() => self.text(Column::Name),
            (first, last) => format!("{first} {last}").trim().to_owned(),
        }
    }

    pub(super) fn team(&self, season: &Season) -> Result<Option<TeamName>, Remark> {
        let name = self.text(Column::Team);
        if let Some(number) = self.number(Column::TeamNumber)? {
            return Ok(Some(TeamName::Number(number, name)));
        }
        if is_blank(&name) {
            return Ok(None);
        }
        if let Some(number) = whole_number(&name) {
            return Ok(Some(TeamName::Number(number, String::new())));
        }
        if teams_named(season, &name).len() > 1 {
            return Err(self.at.remark("UNKNOWN_TEAM", &name, "is the name of several teams; give its number"));
        }
        // "10 Pin Wizards" is a name, and "1 - Pin Pals" only if the season has no such team.
        let titled = title::team(&name, season).filter(|team| match team {
            TeamName::Number(number, rest) => rest.is_empty() || teams_named(season, rest) == [*number],
            TeamName::Name(_) => false,
        });
        Ok(Some(titled.unwrap_or(TeamName::Name(name))))
    }
}
