//! A game as text, for `Game.scoreboard` and for the console.

use std::{borrow::Cow, iter};

use boliche_proto::scoring::v1::{NextBall, Scorecard};
use prost::Message;
use unicode_width::UnicodeWidthStr;

use crate::api::{Game, Line, Title};

const USUAL_ROW_BYTES: usize = 128;

/// How a scoreboard is worded.
#[derive(Clone, Copy)]
pub struct ScoreboardStyle {
    /// The word after each total.
    pub points: &'static str,
    /// Writes a spare as its count, not as `/`.
    pub spare_pins: bool,
}

/// The scoreboard of a game that a client was sent, in another style than the one that came with it.
pub fn scoreboard(game: &boliche_proto::lane::v1::Game, style: ScoreboardStyle) -> String {
    write(&Game::decode(game.encode_to_vec().as_slice()).unwrap_or_default(), style)
}

/// A row for each player, in columns as wide as a terminal shows them: in bowling order, or by rank at the end.
pub(super) fn write(game: &Game, style: ScoreboardStyle) -> String {
    let up = game.lines.iter().find(|line| line.player_id == game.up_player_id);
    let in_play = up.and_then(|line| line.scorecard.as_ref()?.next_ball.as_ref());
    let mut lines: Vec<&Line> = game.lines.iter().collect();
    lines.sort_by_key(|line| (line.rank == 0, line.rank));

    let rows = Vec::from_iter(lines.iter().map(|line| {
        let is_up = line.player_id == game.up_player_id;
        let frames = line.scorecard.as_ref().map(|card| frames(card, in_play, is_up, style)).unwrap_or_default();
        [Cow::from(&line.name), frames, "->".into(), line.total.to_string().into()].map(|cell| (cell.width(), cell))
    }));
    let widest = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.0)).max().unwrap_or(0);

    let mut text = String::with_capacity(rows.len() * USUAL_ROW_BYTES);
    for (line, row) in lines.iter().zip(&rows) {
        for (column, (width, cell)) in row.iter().enumerate() {
            text.push_str(cell);
            text.extend(iter::repeat_n(' ', widest(column) - width + 1));
        }
        text.extend([style.points, title(line.title()), "\n"]);
    }
    text.pop();
    text
}

fn frames<'a>(card: &'a Scorecard, in_play: Option<&NextBall>, is_up: bool, style: ScoreboardStyle) -> Cow<'a, str> {
    let mut text = Cow::from(&card.text);
    if style.spare_pins {
        for spare in card.frames.iter().flat_map(|frame| &frame.balls).filter(|ball| ball.mark.starts_with('/')) {
            text = text.replacen('/', &spare.pins.to_string(), 1).into();
        }
    }
    let lacks = |next: &&NextBall| usize::try_from(next.frame).is_ok_and(|frame| card.frames.len() < frame);
    if let Some(next) = in_play.filter(lacks) {
        if !text.is_empty() {
            text.to_mut().push_str(if is_up { ", " } else { "," });
        }
        if is_up {
            text.to_mut().push_str(if next.balls_per_frame == 3 { "[_, _, _]" } else { "[_, _]" });
        }
    }
    text
}

fn title(title: Title) -> &'static str {
    match title {
        Title::Unspecified => "",
        Title::Winner => " WINNER",
        Title::Perfect => " PERFECT",
        Title::Loser => " LOSER",
    }
}
