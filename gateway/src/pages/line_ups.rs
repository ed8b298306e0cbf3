//! The panel in which a match sorts out who bowls.

use askama::Template;
use boliche_proto::lane::v1::{Fixture, MatchSide, Player, Session};

use super::{
    players::substitute_for,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "panels/line_ups.html")]
struct LineUps {
    visit: Visit,
    session: Session,
    fixture: Fixture,
    /// Whom the league has to spare.
    substitutes: Vec<String>,
}

pub(super) async fn panel(visit: Visit, session: Session, fixture: Fixture) -> Page {
    let substitutes = visit.league_match(&fixture).await.unwrap_or_default().substitute_names;
    render(&LineUps { visit, session, fixture, substitutes })
}

impl LineUps {
    fn players(&self, side: &MatchSide) -> Vec<&Player> {
        self.session.players.iter().filter(|player| side.player_ids.contains(&player.id)).collect()
    }

    /// In the current game, for one player or for anyone.
    fn has_bowled(&self, player: Option<&Player>) -> bool {
        let lines = self.session.game.iter().flat_map(|game| &game.lines);
        let mut own = lines.filter(|line| player.is_none_or(|player| player.id == line.player_id));
        own.any(|line| line.scorecard.as_ref().is_some_and(|card| !card.frames.is_empty()))
    }

    fn has_begun(&self) -> bool {
        self.has_bowled(None) || self.session.game.as_ref().is_some_and(|game| game.number > 1)
    }
}
