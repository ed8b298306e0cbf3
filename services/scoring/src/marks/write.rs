//! Writes marks.

use crate::{Discipline, Game, Mark, ScoredBall};

/// `[1, /], [2, _]`
pub(crate) fn text(game: &Game) -> String {
    let mut text = String::with_capacity(96);
    for balls in game.balls_by_frame() {
        text.push_str(if text.is_empty() { "[" } else { "], [" });
        for (index, ball) in balls.iter().enumerate() {
            if index > 0 {
                text.push_str(", ");
            }
            push_mark(&mut text, ball);
        }
    }
    if let Some(next) = game.next_ball().filter(|next| next.ball() > 1) {
        text.extend((0..next.boxes_left()).map(|_| ", _"));
    }
    if !text.is_empty() {
        text.push(']');
    }
    text
}

/// `1/ 2`
pub(crate) fn notation(game: &Game) -> String {
    // Its counts reach two digits, so they cannot run together.
    if game.rules().discipline() == Discipline::FivePin {
        return text(game);
    }
    let mut text = String::with_capacity(48);
    for balls in game.balls_by_frame() {
        if !text.is_empty() {
            text.push(' ');
        }
        balls.iter().for_each(|ball| push_mark(&mut text, ball));
    }
    text
}

fn push_mark(text: &mut String, ball: &ScoredBall) {
    if ball.split && ball.mark != Mark::Split {
        text.push('S');
    }
    match (ball.mark, ball.foul) {
        // The commonest are spared the making of a text.
        (Mark::Count(pins @ 1..=9), false) => text.push(char::from(b'0' + pins)),
        (Mark::Strike, false) => text.push('X'),
        _ => text.push_str(&ball.text()),
    }
}
