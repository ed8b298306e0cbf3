//! The panel that closes all finished lanes. It stays as it was opened, so each call names the revision that staff saw.

use askama::Template;

use super::{stage::Stage, tile::Tile};
use crate::pages::{
    money::Currency,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "desk/finished.html")]
struct Finished<'a> {
    visit: &'a Visit,
    tiles: Vec<Tile<'a>>,
    currency: Currency,
}

pub(super) async fn panel(visit: Visit) -> Page {
    visit.require_staff()?;
    let (venue, board) = tokio::join!(visit.venue(Vec::new()), visit.desk_board());
    let (venue, board) = (venue?, board.unwrap_or_default());
    let (mut tiles, _) = Tile::all(&venue, &board);
    tiles.retain(Tile::is_to_close);
    let currency = Currency::new(visit.lang, board.settings.as_ref().map_or("", |settings| &settings.currency));
    render(&Finished { visit: &visit, tiles, currency })
}
