//! The rules alone, with a few lines of ten-pin standing in for the scoring service.

mod commands;
mod frames;
mod guests;
mod late;
mod matches;
mod properties;
mod substitutes;
mod time;
mod turns;
mod undo;

use boliche_journal::Time;

use super::*;

const ANA: PlayerId = PlayerId::new(1);
const BOB: PlayerId = PlayerId::new(2);
const FIRST_GAME: GameNumber = GameNumber::new(1);

fn ball(pins: i32) -> Ball {
    Ball { pins: Some(pins), ..Ball::default() }
}

fn minute(minutes: i64) -> Time {
    Time(minutes * 60_000_000)
}

fn newcomer(name: &str) -> NewPlayer {
    NewPlayer { name: name.into(), ..NewPlayer::default() }
}

/// Cuts balls into frames. Bonuses are left out, since no rule of a lane depends on them.
fn progress<'a>(balls: impl IntoIterator<Item = &'a Ball>) -> Progress {
    let (mut progress, mut frame) = (Progress::default(), Vec::new());
    for pins in balls.into_iter().filter_map(|ball| ball.pins) {
        frame.push(pins);
        let is_cleared = frame.iter().take(2).sum::<i32>() >= 10;
        let length =
            if progress.finished_frames == 9 { 2 + usize::from(is_cleared) } else { 2 - usize::from(frame[0] == 10) };
        if frame.len() == length {
            progress.finished_frames += 1;
            progress.scratch += frame.drain(..).sum::<i32>();
        }
    }
    let min_possible = progress.scratch + frame.iter().sum::<i32>();
    Progress { min_possible, mid_frame: !frame.is_empty(), complete: progress.finished_frames == 10, ..progress }
}

fn open(names: &[&str], rolls: &[i32]) -> Session {
    let mut session = Session::open(&opening(names), Time(0)).unwrap();
    session.roll(rolls);
    session
}

fn opening(names: &[&str]) -> Opening {
    let basis = HandicapBasis::default();
    let players =
        names.iter().enumerate().map(|(index, name)| newcomer(name).admit(PlayerId::after(index), basis)).collect();
    let (lane, discipline) = (LaneNumber::new(1), Discipline::new(1));
    Opening {
        lane,
        players,
        discipline,
        basis,
        games_bought: 0,
        minutes_bought: 0,
        limited_guests: false,
        no_last_place: false,
        demo: false,
        balls: Vec::new(),
        fixture: None,
    }
}

impl Session {
    /// As staff, with no time gone by.
    fn run(&mut self, command: Command) -> Result<(), Error> {
        self.run_at(self.latest.time, command)
    }

    fn as_guest(&mut self, now: Time, command: Command) -> Result<(), Error> {
        self.decide_for_guest(command.clone(), now)?;
        self.run_at(now, command)
    }

    fn run_at(&mut self, now: Time, command: Command) -> Result<(), Error> {
        let event = self.decide(command)?;
        for change in event.corrections() {
            let earlier = self.line(change.game, change.player)?.frames.iter().take(change.frame.index().unwrap());
            self.check_correction(change, progress(earlier.flatten().chain(&change.after)))?;
        }
        self.apply(&event, now).unwrap();
        let unscored = self.unscored().map(|(game, line)| (game, line.player, progress(line.frames.iter().flatten())));
        for (game, player, progress) in Vec::from_iter(unscored) {
            self.set_progress(game, player, progress);
        }
        Ok(())
    }

    fn roll(&mut self, rolls: &[i32]) {
        rolls.iter().for_each(|&pins| self.run(Command::Roll(ball(pins))).unwrap());
    }

    /// In the first game.
    fn correct_frame(&mut self, player: PlayerId, frame: i32, rolls: &[i32]) -> Result<(), Error> {
        let balls = rolls.iter().copied().map(ball).collect();
        self.run(Command::Correct { game: Some(FIRST_GAME), player, frame: FrameNumber::new(frame), balls })
    }

    fn hand(&mut self, from: PlayerId, frame: Option<i32>, to: PlayerId, exchange: bool) -> Result<(), Error> {
        self.run(Command::HandOver { game: None, from, frame: frame.map(FrameNumber::new), to, exchange })
    }

    fn resumed(&self, now: Time, lane: Option<i32>) -> Self {
        let (mut next, resumption) = (self.clone(), self.resumption("closed", lane.map(LaneNumber::new)).unwrap());
        next.apply(&Event::Resumed(resumption), now).map(|()| next).unwrap()
    }

    fn set_away(&mut self, player: PlayerId, away: bool) {
        self.run(Command::UpdatePlayer(player, PlayerChange { away: Some(away), ..Default::default() })).unwrap();
    }

    fn name_up(&self) -> Option<&str> {
        self.up().map(|line| self.name(line.player))
    }

    /// In the first game.
    fn rolls(&self, player: PlayerId) -> Vec<i32> {
        self.line(FIRST_GAME, player).unwrap().frames.iter().flatten().filter_map(|ball| ball.pins).collect()
    }
}
