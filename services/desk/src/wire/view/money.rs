//! Bills and reports.

use boliche_journal::Time;
use boliche_proto::desk::v1::{self as api, ItemKind, PaymentMethod};

use super::house::extra;
use crate::rules::{
    Account, Bill, Calendar, Extra, Lane, LaneUse, Measure, Party, Payment, Reduction, Report, Sale, Signature, Usage,
};

pub(crate) fn bill(
    usage: Usage,
    (account, revision): (&Account, i64),
    offered: Vec<Extra>,
    seated: Option<Party>,
    calendar: &Calendar,
    now: Time,
) -> api::Bill {
    let (bill, day) = (Bill::new(&usage, account.balance(), calendar, now), calendar.day_of(usage.opened));
    let discount = |requested_cents, percent| api::Discount {
        cents: bill.discount(),
        requested_cents,
        percent,
        reason: account.discount.reason.clone(),
        actor: account.discount_actor.clone(),
    };
    api::Bill {
        is_match: usage.is_match,
        session_id: usage.session_id,
        first_session_id: usage.first_session_id,
        revision,
        lane: usage.lane,
        player_names: usage.player_names,
        open_time: Some(usage.opened.into()),
        close_time: usage.closed.map(Into::into),
        date: day.date.to_string(),
        currency: calendar.currency(day).to_owned(),
        items: std::iter::once(bowling(&bill)).chain(account.sales().map(sale)).collect(),
        subtotal_cents: bill.subtotal(),
        discount: match account.discount.reduction {
            Reduction::None => None,
            Reduction::Amount(cents) => Some(discount(cents, 0)),
            Reduction::Percent(percent) => Some(discount(0, percent)),
        },
        total_cents: bill.total(),
        payments: account.payments.iter().map(payment).collect(),
        paid_cents: bill.paid(),
        due_cents: bill.due(),
        extras_offered: offered.into_iter().map(extra).collect(),
        demo: usage.demo,
        contact: seated.map(contact),
    }
}

fn contact(Party { name, phone, .. }: Party) -> api::Contact {
    api::Contact { name, phone }
}

fn bowling(bill: &Bill) -> api::Item {
    let (kind, quantity) = match bill.measure {
        Measure::Minutes(minutes) => (ItemKind::Minutes, minutes),
        Measure::Frames(frames) => (ItemKind::Frames, frames),
    };
    let name = bill.band.clone();
    api::Item { kind: kind.into(), number: 0, name, quantity, price_cents: bill.price, cents: bill.bowling }
}

fn sale((number, sale): (i32, &Sale)) -> api::Item {
    api::Item {
        kind: ItemKind::Extra.into(),
        number,
        name: sale.extra.name.clone(),
        quantity: sale.quantity,
        price_cents: sale.extra.price,
        cents: sale.cents(),
    }
}

fn payment((Signature { time, actor }, Payment { cents, method, note }): &(Signature, Payment)) -> api::Payment {
    let method = PaymentMethod::from(*method).into();
    api::Payment { cents: *cents, method, note: note.clone(), time: Some((*time).into()), actor: actor.clone() }
}

pub(crate) fn summary((usage, bill): &(Usage, Bill), seated: Option<Party>) -> api::BillSummary {
    api::BillSummary {
        session_id: usage.session_id.clone(),
        first_session_id: usage.first_session_id.clone(),
        lane: usage.lane,
        player_names: usage.player_names.clone(),
        open_time: Some(usage.opened.into()),
        close_time: usage.closed.map(Into::into),
        total_cents: bill.total(),
        paid_cents: bill.paid(),
        due_cents: bill.due(),
        demo: usage.demo,
        contact: seated.map(contact),
    }
}

/// Only its sums.
pub(crate) fn report(report: Report) -> api::DayReport {
    let method = |(method, cents)| api::MethodTotal { method: PaymentMethod::from(method).into(), cents };
    let hours = report.by_hour.iter().map(|hour| api::HourTotal {
        party_count: hour.parties,
        billed_cents: hour.billed,
        paid_cents: hour.paid,
    });
    api::DayReport {
        party_count: report.whole.parties,
        games: report.games,
        billed_cents: report.whole.billed,
        paid_cents: report.whole.paid,
        owing_cents: report.owing,
        bowling_cents: report.bowling,
        extras_cents: report.extras,
        discount_cents: report.discounts,
        methods: report.methods.into_iter().map(method).collect(),
        owing_count: report.owing_count,
        hours: hours.collect(),
        lanes: report.lanes.into_iter().map(lane_use).collect(),
        ..Default::default()
    }
}

fn lane_use((lane, hours): (Lane, Vec<LaneUse>)) -> api::LaneUse {
    let (minutes_by_hour, frames_by_hour): (Vec<_>, Vec<_>) = hours.iter().map(|it| (it.minutes(), it.frames)).unzip();
    let sum = |counts: &[i32]| counts.iter().copied().fold(0, i32::saturating_add);
    api::LaneUse { lane, minutes: sum(&minutes_by_hour), frames: sum(&frames_by_hour), minutes_by_hour, frames_by_hour }
}
