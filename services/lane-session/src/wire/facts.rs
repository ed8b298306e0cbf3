//! What the feed says of a session.

use boliche_journal::{Fact, Record, Time};

use super::{match_view, usage::usage, view};
use crate::{
    api::{self, EventKind},
    model::{State, party},
    rules::{GameNumber, Line, Moment, PlayerId, Session},
    scored::ScoredSession,
};

/// The events that take a reader from `before`, or from nothing, to `after`.
pub(crate) fn between(before: Option<&Record<State>>, after: &Record<State>) -> Vec<Fact<api::Event>> {
    // Only demos and blocks have a retention, and it is known even of a damaged one.
    if after.projection.retention.is_some() {
        return Vec::new();
    }
    let events = match party(after) {
        Ok(scored) => {
            events(&after.id, before.and_then(|before| party(before).ok()).map(|known| &known.session), scored)
        }
        Err(_) => Vec::from_iter(after.closed.map(|time| api::Event {
            kind: EventKind::SessionClosed.into(),
            time: Some(time.into()),
            session_id: after.id.clone(),
            revision: after.revision,
            ..Default::default()
        })),
    };
    events.into_iter().map(|message| Fact { time: message.time.map(Time::from).unwrap_or_default(), message }).collect()
}

fn events(id: &str, known: Option<&Session>, scored: &ScoredSession) -> Vec<api::Event> {
    let session = &scored.session;
    let event = |kind: EventKind, Moment { revision, time, lane }| api::Event {
        kind: kind.into(),
        time: Some(time.into()),
        session_id: id.to_owned(),
        revision,
        lane: lane.get(),
        discipline: session.discipline.get(),
        ..Default::default()
    };
    let finished = |(game, line): (GameNumber, &Line)| api::Event {
        game: game.get(),
        line: Some(view::bare_line(scored, game, line)),
        finish_time: Some(line.last_ball_at.into()),
        ..event(EventKind::LineFinished, line.changed)
    };
    let withdrawn = |game: GameNumber, player: PlayerId, moment| api::Event {
        game: game.get(),
        line: Some(api::Line { player_id: view::player_id(player), ..Default::default() }),
        ..event(EventKind::LineWithdrawn, moment)
    };

    let mut events = Vec::new();
    if known.is_none() {
        let (first, first_opened) = session.first(id);
        let previous = session.origin.as_ref().map(|origin| origin.resumption.previous.clone()).unwrap_or_default();
        if let Some(origin) = &session.origin {
            let moment = Moment { revision: origin.revision, ..session.opened };
            let carried = origin.resumption.finished.iter().map(|&(game, player)| withdrawn(game, player, moment));
            events.extend(carried.map(|event| api::Event { session_id: previous.clone(), ..event }));
        }
        events.push(api::Event {
            previous_session_id: previous,
            first_session_id: first.to_owned(),
            first_open_time: Some(first_opened.into()),
            ..event(EventKind::SessionOpened, session.opened)
        });
    }
    // A match's sheet may change with any ball.
    if session.fixture.is_none() && known.is_some_and(|known| session.only_bowled_on_since(known)) {
        return events;
    }
    let is_reopened = |&(game, line): &(_, &Line)| !session.line(game, line.player).is_ok_and(Line::is_finished);
    let reopened = known.into_iter().flat_map(Session::finished_lines).filter(is_reopened);
    events.extend(reopened.map(|(game, line)| withdrawn(game, line.player, session.latest)));

    let is_news = |(_, line): &(_, &Line)| known.is_none_or(|known| line.changed.revision > known.latest.revision);
    let mut news = Vec::from_iter(session.finished_lines().filter(is_news));
    news.sort_by_key(|(_, line)| line.changed.revision);
    events.extend(news.into_iter().map(finished));
    if let Some(sheet) = match_view::sheet(id, session) {
        let shown = known.and_then(|known| match_view::sheet(id, known));
        if shown.is_none_or(|shown| api::MatchSheet { sequence: sheet.sequence, ..shown } != sheet) {
            events.push(api::Event { sheet: Some(sheet), ..event(EventKind::MatchChanged, session.latest) });
        }
    }
    if session.closed {
        events.push(api::Event { usage: Some(usage(id, session)), ..event(EventKind::SessionClosed, session.latest) });
    }
    events
}
