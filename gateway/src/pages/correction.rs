//! The panel in which a frame is bowled again, ball by ball. The scoring service says which counts are legal.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::lane::v1::{GetGameRequest, Line, Session};
use boliche_proto::scoring::v1::{Ball, Frame, Layout, NextBall, Rules, ScoreFramesRequest, ScoredBall};
use serde::Deserialize;
use serde_json::json;

use super::{
    lane::open_session,
    problem::Problem,
    sheet::as_bowled,
    visit::{Page, Visit, render},
};

#[derive(Deserialize)]
pub(super) struct Draft {
    game: i32,
    player: String,
    frame: i32,
    /// The balls so far, each a count, `F` or both, and each followed by a comma.
    #[serde(default)]
    balls: String,
}

#[derive(Template)]
#[template(path = "panels/correction.html")]
struct Correction {
    visit: Visit,
    session: Session,
    layout: Layout,
    draft: Draft,
    line: Line,
    before: Vec<ScoredBall>,
    after: Vec<ScoredBall>,
    /// What the frame's next ball faces; `None` once the frame is finished.
    next: Option<NextBall>,
    /// The request's `balls`, if they can be saved as they are.
    balls_json: Option<String>,
    /// The game has someone else, who might have bowled the frame.
    has_company: bool,
}

pub(super) async fn panel(visit: Visit, Path(id): Path<String>, Query(draft): Query<Draft>) -> Page {
    let session = open_session(&visit, id.clone()).await?;
    let game = visit.api().lanes().get_game(GetGameRequest { session_id: id, game: draft.game }).await?.into_inner();
    let lines = game.game.unwrap_or_default().lines;
    let has_company = lines.len() > 1;
    let line = lines.into_iter().find(|line| line.player_id == draft.player);
    let mut line = line.ok_or(Problem::NotFound)?;
    let frames = line.scorecard.take().unwrap_or_default().frames;
    let index = usize::try_from(draft.frame.saturating_sub(1)).map_err(|_| Problem::NotFound)?;
    let before = frames.get(index).ok_or(Problem::NotFound)?.balls.clone();

    let balls = read_balls(&draft.balls, &before).ok_or(Problem::NotFound)?;
    let earlier = frames.iter().take(index).flat_map(|frame| &frame.balls).map(as_bowled);
    let request = ScoreFramesRequest {
        balls: earlier.chain(balls.iter().cloned()).collect(),
        rules: Some(Rules { discipline: session.discipline, no_tap: line.no_tap }),
        ..Default::default()
    };
    let card = visit.api().scoring().score_frames(request).await?.into_inner().scorecard.unwrap_or_default();
    let after = card.frames.get(index).map(|frame: &Frame| frame.balls.clone()).unwrap_or_default();
    let next = card.next_ball.filter(|next| next.frame == draft.frame);

    let in_play = index + 1 == frames.len() && session.game.as_ref().is_some_and(|game| game.number == draft.game);
    let balls_json = (next.is_none() || in_play && !balls.is_empty()).then(|| to_json(&balls));
    let layout = session.layout.clone().unwrap_or_default();
    render(&Correction { visit, session, layout, draft, line, before, after, next, balls_json, has_company })
}

/// Until the first ball that differs, a ball keeps its split and its pins left, which a count cannot give.
fn read_balls(text: &str, before: &[ScoredBall]) -> Option<Vec<Ball>> {
    let read = |entry: &str| {
        let count = entry.strip_suffix('F').unwrap_or(entry);
        let pins = if entry == "F" { None } else { Some(count.parse().ok()?) };
        Some(Ball { pins, foul: count != entry, ..Default::default() })
    };
    let mut balls: Vec<Ball> = text.split_terminator(',').take(3).map(read).collect::<Option<_>>()?;
    for (ball, old) in balls.iter_mut().zip(before.iter().map(as_bowled)) {
        if (ball.pins, ball.foul) != (old.pins, old.foul) {
            break;
        }
        *ball = old;
    }
    Some(balls)
}

fn to_json(balls: &[Ball]) -> String {
    let ball =
        |ball: &Ball| json!({"pins": ball.pins, "foul": ball.foul, "standing": ball.standing, "split": ball.split});
    balls.iter().map(ball).collect::<serde_json::Value>().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_entered_again_keeps_its_split() {
        let split = ScoredBall { pins: 8, split: true, standing: vec![7, 10], ..Default::default() };
        let before = [split, ScoredBall { pins: 1, standing: vec![7], ..Default::default() }];
        let standing = |text| Vec::from_iter(read_balls(text, &before).unwrap().into_iter().map(|ball| ball.standing));
        assert_eq!(standing("8,2,"), [vec![7, 10], vec![]]);
        assert_eq!(standing("7,1,"), [Vec::<i32>::new(), vec![]]);
        assert_eq!(read_balls("5F,", &before), Some(vec![Ball { pins: Some(5), foul: true, ..Default::default() }]));
        assert_eq!(read_balls("8,x,", &before), None);
    }
}
