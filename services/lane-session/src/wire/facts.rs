//! What the feed says of a session.

use boliche_journal::{Fact, Record};
use boliche_proto::lane::v1::{self as api, EventKind};

use super::view;
use crate::{
    rules::{GameNumber, Line, Moment, Session},
    scored::ScoredSession,
};

/// The events that take a reader from `before`, or from nothing, to `after`.
pub(crate) fn between(before: Option<&Record<ScoredSession>>, after: &Record<ScoredSession>) -> Vec<Fact<api::Event>> {
    // Only demos have a retention, and it is known even of a damaged one.
    if after.projection.retention.is_some() {
        return Vec::new();
    }
    let event = |kind: EventKind| api::Event { kind: kind.into(), session_id: after.id.clone(), ..Default::default() };
    let Ok(scored) = &after.state else {
        let closed = |time: boliche_journal::Time| {
            let message =
                api::Event { time: Some(time.into()), revision: after.revision, ..event(EventKind::SessionClosed) };
            Fact { time, message }
        };
        return after.closed.map(closed).into_iter().collect();
    };
    let session = &scored.session;
    let fact = |kind, Moment { revision, time, lane }| {
        let (lane, discipline) = (lane.get(), session.discipline.get());
        Fact { time, message: api::Event { time: Some(time.into()), revision, lane, discipline, ..event(kind) } }
    };
    let finished = |(game, line): (GameNumber, &Line)| {
        let mut fact = fact(EventKind::LineFinished, line.changed);
        (fact.message.game, fact.message.line) = (game.get(), Some(view::bare_line(scored, game, line)));
        fact.message.finish_time = Some(line.last_ball_at.into());
        fact
    };
    let withdrawn = |(game, line): (GameNumber, &Line)| {
        let mut fact = fact(EventKind::LineWithdrawn, session.latest);
        let line = api::Line { player_id: view::player_id(line.player), ..Default::default() };
        (fact.message.game, fact.message.line) = (game.get(), Some(line));
        fact
    };

    let known = before.and_then(|before| before.state.as_ref().ok()).map(|known| &known.session);
    let is_news = |(_, line): &(_, &Line)| known.is_none_or(|known| line.changed.revision > known.latest.revision);
    let is_reopened = |&(game, line): &(_, &Line)| !session.line(game, line.player).is_ok_and(Line::is_finished);
    let mut facts = Vec::from_iter(known.is_none().then(|| fact(EventKind::SessionOpened, session.opened)));
    facts.extend(known.into_iter().flat_map(finished_lines).filter(is_reopened).map(withdrawn));
    facts.extend(finished_lines(session).filter(is_news).map(finished));
    facts.extend(session.closed.then(|| fact(EventKind::SessionClosed, session.latest)));
    facts.sort_by_key(|fact| fact.message.revision);
    facts
}

fn finished_lines(session: &Session) -> impl Iterator<Item = (GameNumber, &Line)> {
    session.lines().filter(|(_, line)| line.is_finished())
}
