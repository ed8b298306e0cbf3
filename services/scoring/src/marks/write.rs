//! Writes marks.

use crate::{Game, ScoredBall};

/// `[1, /], [2, _]`
pub(crate) fn text(game: &Game) -> String {
    let mut text = String::with_capacity(96);
    for frame in game.frames() {
        text.push_str(if text.is_empty() { "[" } else { "], [" });
        for (index, ball) in frame.balls.iter().enumerate() {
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
    let mut text = String::with_capacity(48);
    for frame in game.frames() {
        if !text.is_empty() {
            text.push(' ');
        }
        frame.balls.iter().for_each(|ball| push_mark(&mut text, ball));
    }
    text
}

fn push_mark(text: &mut String, ball: &ScoredBall) {
    if ball.split {
        text.push('S');
    }
    text.push_str(&ball.mark.text());
}
