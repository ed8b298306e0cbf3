//! Who is in a party, and what may change about that.

use super::{
    command::PlayerChange,
    error::Error,
    event::Event,
    line::Line,
    matches::Entry,
    numbers::{GameNumber, MAX_PLAYERS, MAX_PLAYERS_EVER, PlayerId},
    player::{NewPlayer, Player},
    session::Session,
};

pub(crate) fn check_party_size(players: usize) -> Result<(), Error> {
    if (1..=MAX_PLAYERS).contains(&players) { Ok(()) } else { Err(Error::PartySize(players)) }
}

impl Session {
    pub(crate) fn party(&self) -> impl Iterator<Item = &Player> {
        self.party.iter().filter_map(|&id| self.player(id))
    }

    /// The names of those now in the party.
    pub(crate) fn names(&self) -> Vec<String> {
        self.party().filter(|player| !player.is_vacant()).map(|player| player.name.clone()).collect()
    }

    /// Anyone who has ever joined.
    pub(crate) fn player(&self, id: PlayerId) -> Option<&Player> {
        self.everyone.get(id.index()?)
    }

    pub(crate) fn name(&self, id: PlayerId) -> &str {
        self.player(id).map_or("", |player| &player.name)
    }

    /// In whose record a line counts; empty if in nobody's.
    pub(crate) fn bowler_id(&self, line: &Line) -> &str {
        self.player(line.player).filter(|_| line.begun_by.is_none()).map_or("", |player| &player.bowler_id)
    }

    pub(crate) fn is_passed_over(&self, id: PlayerId) -> bool {
        !self.party().any(|player| player.id == id && !player.away)
    }

    /// Anyone who has ever joined, in that order.
    pub(crate) fn everyone(&self) -> &[Player] {
        &self.everyone
    }

    /// Players, each with whoever takes their place in the next game.
    pub(crate) fn substitutes(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.substitutes.iter().filter_map(|&(player, substitute)| Some((player, self.player(substitute)?)))
    }

    pub(super) fn admit(&self, player: NewPlayer) -> Result<Player, Error> {
        if self.party.len() >= MAX_PLAYERS {
            return Err(Error::LaneFull);
        }
        self.newcomer(player)
    }

    pub(super) fn updated(&self, id: PlayerId, change: PlayerChange) -> Result<Player, Error> {
        let player = self.member(id)?;
        let mut updated = Player {
            name: change.name.unwrap_or_else(|| player.name.clone()),
            no_tap: change.no_tap.unwrap_or(player.no_tap),
            away: change.away.unwrap_or(player.away),
            bumpers: change.bumpers.unwrap_or(player.bumpers),
            bowler_id: change.bowler_id.unwrap_or_else(|| player.bowler_id.clone()),
            ..player.clone()
        };
        change.handicap.into_iter().for_each(|handicap| updated.set_handicap(handicap, self.basis));
        Ok(updated)
    }

    pub(super) fn removal(&self, id: PlayerId) -> Result<Event, Error> {
        self.member(id)?;
        if self.party.len() == 1 {
            return Err(Error::LastPlayer);
        }
        let keeps_line = self.has_finished(id);
        Ok(Event::PlayerRemoved { player: id, keeps_line })
    }

    /// A finished line stays with whoever bowled it, so their substitute waits for the next game.
    pub(super) fn substitution(
        &self,
        player: PlayerId,
        substitute: NewPlayer,
        from_next_game: bool,
    ) -> Result<Event, Error> {
        let (leaving, handicap) = (self.member(player)?, substitute.handicap);
        let mut substitute = self.newcomer(substitute)?;
        let mut waits = from_next_game || self.has_finished(player);
        if let Some(entry) = &leaving.entry {
            // Until the organiser has worked out their own, they have the figures of whoever gives way.
            substitute.entry = Some(Entry { absent_score: entry.absent_score, ..Entry::default() });
            substitute.handicap = leaving.handicap;
            substitute.set_handicap(handicap, self.basis);
            waits |= self.is_settled(self.current_game());
            if waits && self.current_game().get() >= self.games_bought {
                return Err(Error::FixedLength);
            }
        }
        let game = if waits { GameNumber::after(self.games.len()) } else { self.current_game() };
        Ok(Event::Substituted { player, substitute, game })
    }

    pub(super) fn check_order(&self, order: &[PlayerId]) -> Result<(), Error> {
        let is_whole = order.len() == self.party.len() && self.party.iter().all(|id| order.contains(id));
        if is_whole { Ok(()) } else { Err(Error::NotAnOrder) }
    }

    pub(super) fn check_put_up(&self, id: PlayerId) -> Result<(), Error> {
        self.member(id)?;
        if self.in_play().any(|line| line.player == id) { Ok(()) } else { Err(Error::CannotBeUp) }
    }

    fn has_finished(&self, id: PlayerId) -> bool {
        self.current_lines().any(|line| line.player == id && line.is_finished())
    }

    fn newcomer(&self, player: NewPlayer) -> Result<Player, Error> {
        if self.everyone.len() >= MAX_PLAYERS_EVER {
            return Err(Error::TooManyPlayers);
        }
        Ok(player.admit(PlayerId::after(self.everyone.len()), self.basis))
    }

    pub(super) fn member(&self, id: PlayerId) -> Result<&Player, Error> {
        self.party().find(|player| player.id == id).ok_or(Error::NoSuchPlayer)
    }
}
