//! The feed, as a reader sees it.

use std::collections::BTreeMap;

use boliche_proto::lane::v1::*;

use super::{Contents, Server};

/// By session, game and player.
pub(crate) type FinishedLines = BTreeMap<(String, i32, String), Line>;

/// Every event after a cursor, read in small pages, and the cursor to go on from.
pub(crate) async fn read_feed(server: &Server, after: &str) -> (Vec<Event>, String) {
    let (mut client, mut events, mut after) = (server.feed(), Vec::new(), after.to_owned());
    loop {
        let page_size = if events.len() < 30 { 3 } else { 500 };
        let page = client.list_events(ListEventsRequest { after, page_size }).await.unwrap().into_inner();
        if page.events.is_empty() {
            return (events, page.cursor);
        }
        events.extend(page.events);
        after = page.cursor;
    }
}

/// What a reader holds after these events.
pub(crate) fn lines_in_feed(events: &[Event]) -> FinishedLines {
    let mut lines = FinishedLines::new();
    for event in events {
        let Some(line) = event.line.clone() else { continue };
        let key = (event.session_id.clone(), event.game, line.player_id.clone());
        match event.kind() {
            EventKind::LineFinished => assert_ne!(lines.insert(key, line.clone()), Some(line), "it came twice"),
            _ => assert!(lines.remove(&key).is_some(), "{event:?} withdraws nothing"),
        }
    }
    lines
}

impl Contents {
    /// As the feed shows them.
    pub(crate) fn finished_lines(&self) -> FinishedLines {
        let mut lines = FinishedLines::new();
        for (session, games, _) in &self.sessions {
            for (game, line) in games.iter().flat_map(|game| game.lines.iter().map(|line| (game.number, line.clone())))
            {
                if line.scorecard.as_ref().unwrap().complete {
                    let key = (session.id.clone(), game, line.player_id.clone());
                    lines.insert(key, Line { rank: 0, title: 0, series_total: 0, away: false, ..line });
                }
            }
        }
        lines
    }
}
