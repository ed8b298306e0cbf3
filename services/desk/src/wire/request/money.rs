//! Entries on a bill.

use boliche_proto::desk::v1 as api;
use boliche_runtime::{check_name, check_range, check_required_text, invalid};
use tonic::Status;

use super::{MAX_CENTS, MAX_NOTE_CHARS, price, text};
use crate::rules::{AccountEntry, Cents, Discount, Error, Extra, Method, Payment, Reduction, Sale};

const MAX_QUANTITY: i32 = 1_000;

pub(crate) fn sale(asked: &api::AddExtraRequest, offered: &[Extra]) -> Result<AccountEntry, Status> {
    let name = check_name("name", &asked.name)?;
    let quantity = check_range("quantity", "INVALID_QUANTITY", asked.quantity, 0..=MAX_QUANTITY)?.max(1);
    let price = match asked.cents {
        Some(cents) => price("cents", cents)?,
        None => offered.iter().find(|extra| extra.name == name).ok_or(Error::ExtraNotOffered)?.price,
    };
    Ok(AccountEntry::Sale(Sale { extra: Extra { name, price }, quantity }))
}

pub(crate) fn discount(asked: &api::SetDiscountRequest) -> Result<AccountEntry, Status> {
    let cents = check_range("cents", "INVALID_AMOUNT", asked.cents, 0..=MAX_CENTS)?;
    let reduction = match (cents, check_range("percent", "INVALID_AMOUNT", asked.percent, 0..=100)?) {
        (0, 0) if asked.reason.trim().is_empty() => Reduction::None,
        (0, 0) => {
            return Err(invalid("cents", "INVALID_AMOUNT", "give cents or percent, or no reason for no discount"));
        }
        (cents, 0) => Reduction::Amount(cents),
        (0, percent) => Reduction::Percent(percent),
        _ => return Err(invalid("percent", "CONFLICTING_FIELDS", "give cents or percent, not both")),
    };
    let read = if reduction == Reduction::None { text } else { check_required_text };
    let reason = read("reason", "INVALID_REASON", &asked.reason, MAX_NOTE_CHARS)?;
    Ok(AccountEntry::Discount(Discount { reduction, reason }))
}

pub(crate) fn payment(asked: &api::RecordPaymentRequest) -> Result<AccountEntry, Status> {
    let note = text("note", "INVALID_NOTE", &asked.note, MAX_NOTE_CHARS)?;
    Ok(AccountEntry::Payment(Payment { cents: amount(asked.cents)?, method: method(asked.method)?, note }))
}

pub(crate) fn refund(asked: &api::RecordRefundRequest) -> Result<AccountEntry, Status> {
    let note = text("reason", "INVALID_REASON", &asked.reason, MAX_NOTE_CHARS)?;
    Ok(AccountEntry::Payment(Payment { cents: -amount(asked.cents)?, method: method(asked.method)?, note }))
}

fn amount(cents: Cents) -> Result<Cents, Status> {
    check_range("cents", "INVALID_AMOUNT", cents, 1..=MAX_CENTS)
}

fn method(number: i32) -> Result<Method, Status> {
    let method = api::PaymentMethod::try_from(number).map(Into::into);
    method.map_err(|_| invalid("method", "UNKNOWN_PAYMENT_METHOD", "method is none that this server knows"))
}
