//! Where sessions and their facts tell of people, and what the feed says once one is erased.

use boliche_journal::{Record, Time};
use boliche_journal_grpc::{Erasable, Eraser};
use boliche_proto::{
    erasure::v1::RecordKind,
    lane::events::v1::{self as stored, event::Kind},
};

use crate::{
    api::{self, EventKind},
    model::{Sessions, State, party},
};

impl Erasable for Sessions {
    const KIND: RecordKind = RecordKind::Session;

    fn erase_event(event: &mut stored::Event, eraser: &mut Eraser) {
        eraser.note(&mut event.reason);
        let players = match &mut event.kind {
            Some(Kind::Opened(opened)) => {
                if let Some(fixture) = &mut opened.fixture {
                    eraser.title(&mut fixture.name);
                    fixture.sides.iter_mut().for_each(|side| eraser.title(&mut side.name));
                }
                opened.players.as_mut_slice()
            }
            Some(Kind::PlayerAdded(player) | Kind::PlayerUpdated(player)) => std::slice::from_mut(player),
            Some(Kind::Substituted(change)) => change.substitute.as_mut_slice(),
            Some(Kind::TermsSet(terms)) => terms.players.as_mut_slice(),
            Some(Kind::Resumed(resumed)) => {
                let earlier = resumed.earlier.iter_mut().flat_map(|earlier| &mut earlier.event);
                return earlier.for_each(|event| Self::erase_event(event, eraser));
            }
            _ => return,
        };
        for stored::Player { name, bowler_id, entry, .. } in players {
            erase_player(eraser, name, bowler_id, entry.as_mut().map(|entry| &mut entry.key));
        }
    }

    fn erase_fact(fact: &mut api::Event, eraser: &mut Eraser) {
        if let Some(api::Line { name, bowler_id, .. }) = &mut fact.line {
            erase_player(eraser, name, bowler_id, None);
        }
        fact.usage.iter_mut().flat_map(|usage| &mut usage.player_names).for_each(|name| eraser.name(name));
        for api::Player { name, bowler_id, entry, .. } in fact.sheet.iter_mut().flat_map(|sheet| &mut sheet.players) {
            erase_player(eraser, name, bowler_id, entry.as_mut().map(|entry| &mut entry.key));
        }
    }

    /// Lines and sheets come again, so that even a reader who passes over the notice has the alias. A closing does not.
    fn tell(record: &Record<State>, changed: Vec<api::Event>, now: Time) -> Vec<api::Event> {
        let Some(session) = party(record).ok().map(|scored| &scored.session).filter(|session| !session.demo) else {
            return Vec::new();
        };
        let (closings, mut events): (Vec<_>, Vec<_>) =
            changed.into_iter().partition(|event| event.kind() == EventKind::SessionClosed);
        events.push(api::Event {
            kind: EventKind::PersonErased.into(),
            session_id: record.id.clone(),
            lane: session.lane().get(),
            discipline: session.discipline.get(),
            usage: closings.into_iter().find_map(|closing| closing.usage),
            ..Default::default()
        });
        events
            .into_iter()
            .map(|event| api::Event { time: Some(now.into()), revision: record.revision, ..event })
            .collect()
    }
}

/// The lanes take any text as a `bowler_id`.
fn erase_player(eraser: &mut Eraser, name: &mut String, bowler_id: &mut String, key: Option<&mut String>) {
    eraser.member(name, key.unwrap_or(&mut String::new()));
    eraser.key(bowler_id);
}
