//! What may change about a match's line-ups. Its organiser sets the names and handicaps, and the places stay as many.

use std::sync::Arc;

use super::{Entry, Fixture, Terms};
use crate::rules::{
    command::{Command, PlayerChange},
    error::Error,
    numbers::{NoTap, PlayerId},
    player::{Handicap, Player, is_same_name},
    session::Session,
};

impl Session {
    /// Refuses what open play allows, and a match does not.
    pub(in crate::rules) fn check_in_match(&self, fixture: &Fixture, command: &Command) -> Result<(), Error> {
        match command {
            Command::Roll(_) => Err(Error::LaneRequired),
            Command::AddPlayer(_) | Command::RemovePlayer(_) => Err(Error::FixedPlaces),
            Command::SetGamesBought(_) | Command::AddGames(_) | Command::AddMinutes(_) => Err(Error::FixedLength),
            Command::Move(lane) => super::check_pair(*lane),
            Command::UpdatePlayer(id, change) => check_change(self.member(*id)?, change),
            Command::Substitute { player, substitute, .. } => {
                let waiting = self.substitutes().filter(|(place, _)| place != player).map(|(_, it)| it);
                let mut others = self.party().filter(|other| other.id != *player).chain(waiting);
                if others.any(|other| is_same_name(&other.name, &substitute.name)) {
                    return Err(Error::AlreadyInMatch);
                }
                let handicap = Some(substitute.handicap).filter(|given| !matches!(given, Handicap::Pins(0)));
                let change = PlayerChange { handicap, no_tap: Some(substitute.no_tap), ..PlayerChange::default() };
                check_change(self.member(*player)?, &change)
            }
            Command::Reorder(_) if self.frames_begun() > 0 => Err(Error::MatchBegun),
            Command::Reorder(order) => {
                let side_of = |id| self.party.iter().position(|own| own == id).map(|place| fixture.side_of(place));
                let stays = |(place, id)| side_of(id) == Some(fixture.side_of(place));
                if order.iter().enumerate().all(stays) { Ok(()) } else { Err(Error::NotAnOrder) }
            }
            _ => Ok(()),
        }
    }

    /// The terms, with each player made whole.
    pub(in crate::rules) fn checked_terms(&self, Terms { sides, players }: Terms) -> Result<Terms, Error> {
        if self.fixture.as_ref().ok_or(Error::NotAMatch)?.sides.len() != sides.len() {
            return Err(Error::Sides);
        }
        let whole = |given: Player| {
            let known = self.player(given.id).ok_or(Error::NoSuchPlayer)?;
            let entry = Some(Entry { vacant: known.is_vacant(), ..given.entry.unwrap_or_default() });
            Ok(Player {
                name: given.name,
                handicap: given.handicap,
                bowler_id: given.bowler_id,
                entry,
                ..known.clone()
            })
        };
        Ok(Terms { sides, players: players.into_iter().map(whole).collect::<Result<_, _>>()? })
    }

    /// In a match, a game has the present handicap of whoever began it.
    pub(in crate::rules) fn fit_handicaps(&mut self) {
        let (everyone, now) = (&self.everyone, self.latest);
        let handicap_of = |owner: PlayerId| everyone.get(owner.index()?).map(|player| player.handicap);
        for game in &mut self.games {
            if game.lines.iter().all(|line| handicap_of(line.owner()) == Some(line.handicap)) {
                continue;
            }
            for line in &mut Arc::make_mut(game).lines {
                if let Some(handicap) = handicap_of(line.owner()).filter(|&handicap| handicap != line.handicap) {
                    let line = Arc::make_mut(line);
                    (line.handicap, line.changed) = (handicap, now);
                }
            }
        }
    }
}

fn check_change(player: &Player, change: &PlayerChange) -> Result<(), Error> {
    if player.is_vacant() && change.away == Some(false) {
        return Err(Error::Vacant);
    }
    let is_kept = change.name.as_ref().is_none_or(|name| *name == player.name)
        && change.bowler_id.as_ref().is_none_or(|id| *id == player.bowler_id)
        && change.no_tap.is_none_or(|no_tap| no_tap == NoTap::NONE)
        && !matches!(change.handicap, Some(Handicap::Pins(pins)) if pins != player.handicap);
    if is_kept { Ok(()) } else { Err(Error::FixedTerms) }
}
