//! How each event changes a session.

mod frames;
mod party;

use std::sync::Arc;

use boliche_journal::Time;

use super::{
    clock::Clock,
    error::Misfit,
    event::{Event, HandOver, Opening, Resumption},
    game::Game,
    line::{Line, Moment},
    numbers::{GameNumber, PlayerId},
    session::{Origin, Session},
};

impl Session {
    pub(crate) fn open(opening: &Opening, time: Time) -> Result<Self, Misfit> {
        let Opening { lane, discipline, basis, games_bought, limited_guests, no_last_place, demo, .. } = *opening;
        let now = Moment { revision: 1, time, lane };
        let mut session = Self {
            discipline,
            basis,
            games_bought,
            clock: Clock::new(opening.minutes_bought),
            limited_guests,
            no_last_place,
            demo,
            parked: false,
            closed: false,
            origin: None,
            fixture: opening.fixture.clone().map(Arc::new),
            sequence: 1,
            last_not_a_ball: 1,
            lane_revisions: [1; 2],
            opened: now,
            latest: now,
            everyone: Arc::new(opening.players.clone()),
            party: opening.players.iter().map(|player| player.id).collect(),
            games: Vec::new(),
            steps: Vec::new(),
            players_sold: 0,
            put_up: None,
            substitutes: Vec::new(),
            last_round: None,
            stays: Arc::default(),
            arrived: time,
            practice_ended: None,
            game_started: None,
            dropped_lines: 0,
            dropped_frames: Arc::default(),
        };
        session.start_game();
        opening.balls.iter().try_for_each(|bowled| session.bowl(bowled))?;
        session.settle();
        Ok(session)
    }

    /// Lines whose balls it changes are left [`unscored`](Self::unscored).
    pub(crate) fn apply(&mut self, event: &Event, time: Time) -> Result<(), Misfit> {
        self.last_round = self.last_round_at(time);
        self.latest = Moment { revision: self.latest.revision + 1, time, ..self.latest };
        self.sequence += 1;
        if !matches!(event, Event::Bowled(_)) {
            self.last_not_a_ball = self.sequence;
        }
        match event {
            Event::Opened(_) => return Err(Misfit::OpenedTwice),
            Event::Bowled(bowled) => self.bowl(bowled)?,
            Event::Corrected(change) => self.correct(change)?,
            Event::HandedOver(change) => self.exchange(change)?,
            Event::Undone(change) => self.take_back(&[change])?,
            Event::HandOverUndone(HandOver { from, to }) => self.take_back(&[from, to])?,
            Event::PlayerAdded(player) => self.add(player),
            Event::PlayerUpdated(player) => self.update(player)?,
            Event::PlayerRemoved { player, keeps_line } => self.remove(*player, *keeps_line),
            Event::Substituted { player, substitute, game } => self.substitute(*player, substitute, *game),
            Event::Reordered(order) => self.reorder(order),
            Event::PutUp(player) => self.put_up = Some(*player),
            Event::GameStarted(_) => {
                self.start_game();
                self.game_started = Some(time);
            }
            Event::GamesBought(games) => self.games_bought = *games,
            Event::MinutesAdded(minutes) => {
                self.clock.minutes_bought = self.clock.minutes_bought.saturating_add(*minutes)
            }
            Event::ClockSet { stopped } => self.clock.stopped = *stopped,
            Event::OptionsSet(options) => {
                self.limited_guests = options.limited_guests.unwrap_or(self.limited_guests);
                self.no_last_place = options.no_last_place.unwrap_or(self.no_last_place);
            }
            Event::Moved(lane) => (self.latest.lane, self.parked, self.arrived) = (*lane, false, time),
            Event::Parked => self.parked = true,
            Event::Closed => (self.closed, self.parked) = (true, false),
            Event::Resumed(resumption) => self.resume(resumption)?,
            Event::PracticeSet(practice) => {
                let fixture = self.fixture_mut().ok_or(Misfit::NotAMatch)?;
                if std::mem::replace(&mut fixture.practice, *practice) && !practice {
                    self.practice_ended = Some(time);
                }
            }
            Event::Practised(_) => {}
            Event::TermsSet(terms) => self.set_terms(terms)?,
        }
        self.note_lanes(event);
        self.settle();
        Ok(())
    }

    /// Brings up to date what any event may bear on.
    fn settle(&mut self) {
        let now = self.latest.time;
        self.clock.set_running(self.held_lane().is_some() && !self.clock.stopped, now);
        self.last_round.take_if(|_| !self.clock.is_up(now));
        self.players_sold = self.players_sold.max(self.party.len());
        self.note_stay();
        if self.fixture.is_some() {
            self.fit_handicaps();
        }
    }

    fn start_game(&mut self) {
        for (player, substitute) in std::mem::take(&mut self.substitutes) {
            self.party.iter_mut().filter(|id| **id == player).for_each(|id| *id = substitute);
        }
        let lines = self.party().map(|player| Arc::new(Line::new(player, self.latest))).collect();
        self.games.push(Arc::new(Game { lines }));
        self.steps.clear();
        (self.put_up, self.dropped_lines) = (None, 0);
        self.last_round.iter_mut().for_each(|round| round.0.clear());
    }

    /// The session becomes a new record, in which every line is news.
    fn resume(&mut self, resumption: &Resumption) -> Result<(), Misfit> {
        if !self.closed {
            return Err(Misfit::NotClosed);
        }
        let (first, first_opened) = self.first(&resumption.previous);
        let (first, revision) = (first.to_owned(), self.latest.revision - 1);
        self.origin = Some(Arc::new(Origin { resumption: resumption.clone(), revision, first, first_opened }));
        let now = Moment { revision: 1, lane: resumption.lane.unwrap_or(self.lane()), ..self.latest };
        (self.opened, self.latest, self.closed, self.parked) = (now, now, false, resumption.lane.is_none());
        self.arrived = now.time;
        let lines = self.games.iter_mut().flat_map(|game| &mut Arc::make_mut(game).lines);
        lines.for_each(|line| Arc::make_mut(line).changed = now);
        Ok(())
    }

    fn line_mut(&mut self, game: GameNumber, player: PlayerId) -> Result<&mut Line, Misfit> {
        self.game_mut(game).and_then(|game| game.line_mut(player)).ok_or(Misfit::NoLine(game, player))
    }
}
