//! Decides commands: the rules say what would happen, and the scoring service whether it is possible.

use boliche_journal::Time;
use boliche_runtime::{Caller, invalid};
use tonic::{Code, Status};

use crate::{
    rules::{Ball, Command, Error, Event, NoTap, Opening, Replacement, Session},
    scored::ScoredSession,
    scorer::{self, Detail, Scorer},
    wire::request::check_handicap,
};

/// Opens a session, and deals out `rolls` one by one, since each decides who bowls the next.
pub(crate) async fn open(
    scorer: &Scorer,
    mut opening: Opening,
    rolls: &[i32],
    now: Time,
) -> Result<(Event, ScoredSession), Status> {
    for (index, player) in opening.players.iter().enumerate() {
        scorer.check_no_tap(opening.discipline, player.no_tap, &format!("players[{index}].no_tap")).await?;
    }
    let scored = ScoredSession::new(Session::open(&opening, now)?).score(scorer, Detail::Whole).await;
    let mut scored = scored.map_err(|error| error.blame(|_| "discipline".into()))?;
    for (index, &pins) in rolls.iter().enumerate() {
        let field = format!("rolls[{index}]");
        let bowled = scored.session.deal(Ball { pins: Some(pins), ..Ball::default() }).map_err(|_| {
            invalid(&field, "GAME_OVER", format!("the game ends after {index} rolls; give no more than those"))
        })?;
        scored.session.bowl(&bowled)?;
        scored = scored.score(scorer, Detail::Whole).await.map_err(|error| error.blame(|_| field))?;
        opening.balls.push(bowled);
    }
    Ok((Event::Opened(opening), scored))
}

/// The event that a command becomes, and the session after it.
pub(crate) async fn decide(
    scorer: &Scorer,
    before: &ScoredSession,
    caller: &Caller,
    command: Command,
    now: Time,
    detail: Detail,
) -> Result<(Event, ScoredSession), Status> {
    let session = &before.session;
    let terms = match &command {
        Command::AddPlayer(player) => Some(("player.", Some(player.handicap), player.no_tap)),
        Command::Substitute { substitute, .. } => Some(("substitute.", Some(substitute.handicap), substitute.no_tap)),
        Command::UpdatePlayer(_, change) => Some(("", change.handicap, change.no_tap.unwrap_or(NoTap::NONE))),
        _ => None,
    };
    if let Some((prefix, handicap, no_tap)) = terms {
        handicap.map_or(Ok(()), |handicap| check_handicap(session.discipline, prefix, handicap))?;
        scorer.check_no_tap(session.discipline, no_tap, &format!("{prefix}no_tap")).await?;
    }
    let event = match caller {
        Caller::Staff | Caller::Sensor(_) => session.decide(command),
        Caller::Tablet(_) => session.decide_for_tablet(command, now),
        _ => session.decide_for_guest(command, now),
    }?;
    for change in event.corrections() {
        match check_correction(scorer, session, change).await {
            // A tenth frame is no ninth, and under another no-tap the same balls may end elsewhere.
            Err(status) if status.code() == Code::InvalidArgument && matches!(event, Event::HandedOver(_)) => {
                return Err(Error::FrameDoesNotFit.into());
            }
            checked => checked?,
        }
    }
    let after = before.after(&event, now)?;
    // Only a new ball has not been scored by now.
    Ok((event, after.score(scorer, detail).await.map_err(|error| error.blame(|_| "ball".into()))?))
}

/// Scores the line up to the corrected frame, to see where the new balls end.
async fn check_correction(scorer: &Scorer, session: &Session, change: &Replacement) -> Result<(), Status> {
    let line = session.line(change.game, change.player)?;
    let earlier = line.frames.iter().take(change.frame.index().unwrap_or(0)).flatten();
    let skipped = earlier.clone().count();
    let cards = scorer
        .score(vec![scorer::request(session.discipline, line.no_tap, earlier.chain(&change.after))], Detail::Whole)
        .await;
    let cards = cards.map_err(|error| error.blame(|index| format!("balls[{}]", index.saturating_sub(skipped))))?;
    Ok(session.check_correction(
        change,
        cards.first().map(|card| scorer::progress(card, card.frames.len())).unwrap_or_default(),
    )?)
}
