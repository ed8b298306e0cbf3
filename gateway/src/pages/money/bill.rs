//! The panel that settles a party's bill and closes its lane. It does not follow the game, so that the amount which
//! staff have read out is the one that they record.

use askama::Template;
use axum::extract::Path;
use boliche_proto::{
    desk::v1::{Bill, GetBillRequest, Item, ItemKind},
    lane::v1::Session,
};

use super::{Currency, METHODS};
use crate::pages::visit::{Page, Visit, render};

#[derive(Template)]
#[template(path = "money/bill.html")]
struct BillPanel {
    visit: Visit,
    session: Session,
    /// A lane closes without one too.
    bill: Option<Bill>,
    currency: Currency,
}

impl BillPanel {
    fn owes(&self) -> bool {
        self.bill.as_ref().is_some_and(|bill| bill.due_cents > 0)
    }

    /// The current game has been begun and not finished.
    fn is_unfinished(&self) -> bool {
        self.session.game.as_ref().is_some_and(|game| {
            let mut frames = game.lines.iter().flat_map(|line| &line.scorecard).flat_map(|card| &card.frames);
            !game.complete && frames.any(|frame| !frame.rolls.is_empty())
        })
    }

    fn rate(&self, item: &Item) -> String {
        let (lang, price) = (self.visit.lang, self.currency.show(item.price_cents));
        match item.kind() {
            ItemKind::Minutes => lang.minutes_at(item.quantity, price),
            ItemKind::Frames => lang.frames_at(item.quantity, price),
            ItemKind::Extra | ItemKind::Unspecified => format!("{} × {price}", item.quantity),
        }
    }
}

/// The house had set no prices when the party opened.
fn is_free(bill: &Bill) -> bool {
    !bill.is_match && bill.items.iter().all(|item| item.price_cents == 0)
}

pub(super) async fn panel(visit: Visit, Path(id): Path<String>) -> Page {
    visit.require_reader()?;
    let request = GetBillRequest { session_id: id.clone() };
    let bill = visit.ask_desk(async |mut desk| desk.get_bill(request).await).await.and_then(|reply| reply.bill);
    // The bill knows the session that carries a resumed party on.
    let session = visit.session(bill.as_ref().map_or(id, |bill| bill.session_id.clone())).await?;
    let currency = Currency::new(visit.lang, bill.as_ref().map_or("", |bill| &bill.currency));
    render(&BillPanel { visit, session, bill, currency })
}
