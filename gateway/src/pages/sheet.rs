//! A game laid out as the ten-frame sheet, which the overhead screen, the keypad and the printout share.

use boliche_proto::lane::v1::{Game, Line, Session, Title};
use boliche_proto::scoring::v1::{Ball, Discipline, Frame, NextBall, Scorecard, ScoredBall};

use super::{name_width, text::Lang};

pub(super) struct Sheet {
    pub(super) game: i32,
    pub(super) complete: bool,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) line: Line,
    pub(super) card: Scorecard,
    pub(super) cells: Vec<Cell>,
    /// What this player faces, if it is their turn.
    pub(super) turn: Option<NextBall>,
    pub(super) sat_out: bool,
    pub(super) bumpers: bool,
    /// In a match, the lane on which they are up.
    pub(super) up_on: Option<i32>,
    /// In a match, what a game that they sit out scores, with handicap.
    pub(super) absent_total: Option<i32>,
}

pub(super) struct Cell {
    pub(super) number: i32,
    /// A box for each ball that the frame can have. Those not bowled have an empty mark.
    pub(super) boxes: Vec<ScoredBall>,
    pub(super) cumulative: Option<i32>,
    pub(super) begun: bool,
    pub(super) in_play: bool,
}

/// The player has not bowled in this game and is not about to, so the line's total, which is only the handicap, is no
/// score.
pub(super) fn sat_out(line: &Line, game: i32, session: &Session) -> bool {
    let is_in_play = session.close_time.is_none() && session.game.as_ref().is_some_and(|now| now.number == game);
    line.scorecard.as_ref().is_none_or(|card| card.frames.is_empty()) && (line.away || !is_in_play)
}

/// The ball to send so that it is scored this way again.
pub(super) fn as_bowled(ball: &ScoredBall) -> Ball {
    let ScoredBall { pins, foul, split, ref standing, .. } = *ball;
    Ball { pins: Some(pins).filter(|&pins| pins > 0 || !foul), foul, standing: standing.clone(), split, cleared: false }
}

impl Sheet {
    pub(super) fn new(game: Game, session: &Session) -> Self {
        let rows =
            game.lines.into_iter().map(|line| Row::new(line, game.number, &game.up_player_id, session)).collect();
        Self { game: game.number, complete: game.complete, rows }
    }

    pub(super) fn current(session: &Session) -> Self {
        Self::new(session.game.clone().unwrap_or_default(), session)
    }

    /// Puts a complete game in the order of its standings, with the lines that have no rank last.
    pub(super) fn ranked(mut self) -> Self {
        self.rows.sort_by_key(|row| (row.line.rank == 0, row.line.rank));
        self
    }

    /// Who is up, and what they face.
    pub(super) fn turn(&self) -> Option<(&Line, &NextBall)> {
        self.rows.iter().find_map(|row| Some((&row.line, row.turn.as_ref()?)))
    }
}

impl Row {
    fn new(mut line: Line, game: i32, up_player_id: &str, session: &Session) -> Self {
        let sat_out = sat_out(&line, game, session);
        let player = session.players.iter().find(|player| player.id == line.player_id);
        let bumpers = player.is_some_and(|player| player.bumpers);
        let absent_total = player.and_then(|player| Some(player.entry.as_ref()?.absent_score + line.handicap));
        let lanes =
            session.fixture.iter().filter(|it| !it.practice && !up_player_id.is_empty()).flat_map(|it| &it.lanes);
        let up_on = lanes.filter(|lane| lane.up_player_id == line.player_id).map(|lane| lane.number).next();
        let is_up = if session.fixture.is_some() { up_on.is_some() } else { line.player_id == up_player_id };
        let card = line.scorecard.take().unwrap_or_default();
        // A team's total counts strikes before they have their bonus, and its lines must add up to it.
        line.total = card.min_possible.map_or(line.total, |pins| pins + line.handicap);
        let turn = card.next_ball.clone().filter(|_| is_up);
        let mut frames = card.frames.iter();
        let boxes = (1..).zip(session.layout.iter().flat_map(|layout| &layout.boxes));
        let cells = boxes.map(|(number, &room)| Cell::new(number, room, frames.next(), turn.as_ref())).collect();
        Self { line, card, cells, turn, sat_out, bumpers, up_on, absent_total }
    }

    pub(super) fn name_ems(&self) -> Option<u32> {
        name_width::in_ems(&self.line.name)
    }

    /// The frame of this number, if it has a ball.
    pub(super) fn begun(&self, frame: i32) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.number == frame && cell.begun)
    }

    pub(super) fn title(&self, lang: &Lang) -> Option<String> {
        match self.line.title() {
            Title::Winner => Some(lang.winner()),
            Title::Perfect => Some(lang.perfect()),
            Title::Loser => Some(lang.loser()),
            Title::Unspecified => None,
        }
    }

    pub(super) fn balls(&self) -> impl DoubleEndedIterator<Item = &ScoredBall> {
        self.card.frames.iter().flat_map(|frame| &frame.balls)
    }

    /// The banner for the latest ball; empty unless it was a strike or a spare.
    pub(super) fn cheer(&self, lang: &Lang) -> String {
        match self.balls().rev().take_while(|ball| ball.mark == "X").count() {
            _ if self.card.perfect => lang.perfect_game(),
            0 if self.balls().next_back().is_some_and(|ball| ball.mark == "/") => lang.spare(),
            0 => String::new(),
            1 => lang.strike(),
            2 => lang.double(),
            3 => lang.turkey(),
            strikes => lang.strikes_in_a_row(strikes),
        }
    }
}

impl Cell {
    fn new(number: i32, room: i32, frame: Option<&Frame>, turn: Option<&NextBall>) -> Self {
        let mut boxes = frame.map(|frame| frame.balls.clone()).unwrap_or_default();
        boxes.resize(usize::try_from(room).unwrap_or(0), ScoredBall::default());
        Self {
            number,
            boxes,
            cumulative: frame.and_then(|frame| frame.cumulative),
            begun: frame.is_some(),
            in_play: turn.is_some_and(|next| next.frame == number),
        }
    }
}

impl Lang {
    pub(super) fn discipline_name(self, discipline: Discipline) -> String {
        match discipline {
            Discipline::Unspecified | Discipline::TenPin => self.ten_pin(),
            Discipline::CurrentFrame => self.current_frame(),
            Discipline::Candlepin => self.candlepin(),
            Discipline::Duckpin => self.duckpin(),
            Discipline::FivePin => self.five_pin(),
        }
    }
}
