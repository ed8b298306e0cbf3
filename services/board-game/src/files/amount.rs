//! Amounts and percentages, with either decimal mark.

use super::{
    error::{AmountError, Fault},
    row::is_digits,
};
use crate::rules::{Money, Percent};

pub(super) fn money(name: &'static str, field: &str) -> Result<Money, Fault> {
    let number = ["R$", "r$", "$"].iter().find_map(|symbol| field.strip_prefix(symbol)).unwrap_or(field);
    hundredths(number.trim()).map(Money::from_cents).map_err(|cause| Fault::Amount { name, found: field.into(), cause })
}

pub(super) fn percent(name: &'static str, field: &str) -> Result<Percent, Fault> {
    let number = field.strip_suffix('%').unwrap_or(field);
    hundredths(number.trim()).map(Percent).map_err(|cause| Fault::Amount { name, found: field.into(), cause })
}

fn hundredths(number: &str) -> Result<i64, AmountError> {
    if number.starts_with(['-', '−']) && number.contains(|c: char| c.is_ascii_digit()) {
        return Err(AmountError::Negative);
    }
    // The last mark is the decimal one, unless it comes twice and so sets off thousands.
    let last_mark = number.chars().rfind(|c| matches!(c, '.' | ','));
    let decimal_mark = last_mark.filter(|mark| number.matches(*mark).count() == 1);
    let (whole, decimals) = decimal_mark.and_then(|mark| number.split_once(mark)).unwrap_or((number, "0"));
    let digits = ungroup(whole).filter(|_| is_digits(decimals)).ok_or(AmountError::NotANumber)?;
    match decimals.len() {
        1 | 2 => format!("{digits}{decimals:0<2}").parse().map_err(|_| AmountError::TooLarge),
        3 if leads_thousands(whole) => Err(AmountError::Ambiguous),
        _ => Err(AmountError::TooPrecise),
    }
}

/// The digits of a whole number, whose thousands may be set off by one kind of mark.
fn ungroup(whole: &str) -> Option<String> {
    let Some(mark) = whole.chars().find(|c| matches!(c, '.' | ',') || c.is_whitespace()) else {
        return is_digits(whole).then(|| whole.to_owned());
    };
    let (first, rest) = whole.split_once(mark)?;
    let grouped = leads_thousands(first) && rest.split(mark).all(|group| group.len() == 3 && is_digits(group));
    grouped.then(|| whole.replace(mark, ""))
}

fn leads_thousands(group: &str) -> bool {
    is_digits(group) && group.len() <= 3 && !group.starts_with('0')
}
