//! What a guest may not do, though staff may.

use boliche_journal::Time;

use super::{
    command::Command,
    error::Error,
    event::{Event, HandOver},
    numbers::{FrameNumber, NoTap, PlayerId},
    player::Player,
    session::Session,
};

const CHANGE_TERMS: &str = "change a line-up's names, averages or handicaps";

/// The round that was in play when the time ran out: for each player, the frame that they may not begin.
#[derive(Clone, Debug, Default)]
pub(super) struct LastRound(pub(super) Vec<(PlayerId, FrameNumber)>);

impl LastRound {
    pub(super) fn includes(&self, player: PlayerId, frame: FrameNumber) -> bool {
        self.0.iter().any(|&(id, end)| id == player && frame < end)
    }
}

impl Session {
    /// As [`decide`](Self::decide), for a guest.
    pub(crate) fn decide_for_guest(&self, command: Command, now: Time) -> Result<Event, Error> {
        self.decide_within(self.limited_guests, command, now)
    }

    /// A lane's tablet stands where anyone can reach it, so it is limited even if the party's guests are not.
    pub(crate) fn decide_for_tablet(&self, command: Command, now: Time) -> Result<Event, Error> {
        self.decide_within(true, command, now)
    }

    fn decide_within(&self, limited: bool, command: Command, now: Time) -> Result<Event, Error> {
        match self.decide(command) {
            Err(Error::FixedTerms) => Err(Error::GuestLimited(CHANGE_TERMS)),
            decided => decided.and_then(|event| self.check_guest(limited, &event, now).map(|()| event)),
        }
    }

    fn check_guest(&self, limited: bool, event: &Event, now: Time) -> Result<(), Error> {
        let average = |player: &Player| player.entry.as_ref()?.average;
        let is_too_late = |id, frame| self.last_round_at(now).is_some_and(|round| !round.includes(id, frame));
        match event {
            Event::PlayerAdded(player)
            | Event::PlayerUpdated(player)
            | Event::Substituted { substitute: player, .. }
                if player.bowler_id != self.player(player.id).map_or("", |known| &known.bowler_id) =>
            {
                Err(Error::GuestLimited("say whose record a game goes into"))
            }
            Event::PlayerUpdated(player) | Event::Substituted { substitute: player, .. }
                if average(player) != self.player(player.id).and_then(average) =>
            {
                Err(Error::GuestLimited(CHANGE_TERMS))
            }
            Event::Bowled(_) if self.parked => Err(Error::Parked),
            Event::Bowled(ball) if is_too_late(ball.player, ball.frame) => Err(Error::TimeUp),
            Event::HandedOver(HandOver { to, .. }) if to.before.is_empty() && is_too_late(to.player, to.frame) => {
                Err(Error::TimeUp)
            }
            Event::GameStarted(_) if self.clock.is_up(now) => Err(Error::TimeUp),
            _ if limited => self.beyond_limits(event).map_or(Ok(()), |act| Err(Error::GuestLimited(act))),
            _ => Ok(()),
        }
    }

    /// Whether a guest would be granted a command that time has no bearing on.
    pub(crate) fn allows_guests(&self, command: Command) -> bool {
        !self.closed && self.decide_for_guest(command, self.latest.time).is_ok()
    }

    /// `None` while there is time left.
    pub(super) fn last_round_at(&self, now: Time) -> Option<LastRound> {
        self.clock.is_up(now).then(|| self.last_round.clone().unwrap_or_else(|| self.round_in_play()))
    }

    /// Everyone may finish the frame that they are in, and draw level with the others by one frame at the most.
    fn round_in_play(&self) -> LastRound {
        let lines = || self.current_lines().filter(|line| !self.is_passed_over(line.player));
        let round = lines().map(|line| line.frames.len()).max().unwrap_or(0);
        LastRound(lines().map(|line| (line.player, FrameNumber::after(round.min(line.frames.len() + 1)))).collect())
    }

    fn beyond_limits(&self, event: &Event) -> Option<&'static str> {
        let help = |player: &Player| (player.handicap, player.no_tap);
        let has_that_of = |player, id| self.player(id).map(help) == Some(help(player));
        // Someone who bowled and left still takes up a place in this game, or a bad one could be begun again.
        let places_taken = self.party.len().max(self.current_lines().count() + self.dropped_lines);
        let is_old = |id| self.steps.iter().rfind(|step| step.player == id).is_some_and(|step| !step.is_recent);
        let set_help = "change a handicap or no-tap";
        match event {
            Event::PlayerAdded(_) if places_taken >= self.players_sold => Some("add a player beyond those sold"),
            Event::PlayerAdded(player) if help(player) != (0, NoTap::NONE) => Some(set_help),
            Event::PlayerUpdated(player) if !has_that_of(player, player.id) => Some(set_help),
            Event::Substituted { player, substitute, .. } if !has_that_of(substitute, *player) => Some(set_help),
            Event::Undone(change) | Event::HandOverUndone(HandOver { from: change, .. }) if is_old(change.player) => {
                Some("undo more than the last three steps")
            }
            // Frame by frame, that would undo a whole game.
            Event::Corrected(change) if change.after.is_empty() => Some("wipe a frame"),
            _ => None,
        }
    }
}
