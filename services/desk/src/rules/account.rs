//! What staff have entered on a party's bill. The bowling is not among it, but is worked out from what the lanes say.

use std::collections::BTreeMap;

use boliche_journal::Time;

use super::{Cents, Error, Extra, prices::share};

pub(super) const MAX_SALES: usize = 100;
pub(super) const MAX_PAYMENTS: usize = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    pub(crate) first_session_id: String,
    pub(crate) demo: bool,
    /// One that was taken off leaves a gap, so that the others keep their numbers.
    sales: Vec<Option<Sale>>,
    pub(crate) discount: Discount,
    /// Who gave the discount.
    pub(crate) discount_actor: String,
    pub(crate) payments: Vec<(Signature, Payment)>,
    pub(crate) closed: bool,
}

/// When an entry was made, and by whom.
#[derive(Clone, Debug)]
pub(crate) struct Signature {
    pub(crate) time: Time,
    pub(crate) actor: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AccountEntry {
    Sale(Sale),
    Removal(i32),
    Discount(Discount),
    Payment(Payment),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sale {
    pub(crate) extra: Extra,
    pub(crate) quantity: i32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Discount {
    pub(crate) reduction: Reduction,
    pub(crate) reason: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Reduction {
    #[default]
    None,
    Amount(Cents),
    Percent(i32),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Payment {
    /// Negative for a refund.
    pub(crate) cents: Cents,
    pub(crate) method: Method,
    pub(crate) note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Method {
    Cash,
    Card,
    Transfer,
    Other,
}

/// All of an account that a bill's sums need.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Balance {
    pub(crate) extras: Cents,
    pub(crate) reduction: Reduction,
    pub(crate) paid: BTreeMap<Method, Cents>,
}

impl Account {
    pub(crate) fn new(first_session_id: String, demo: bool) -> Self {
        Self { first_session_id, demo, ..Self::default() }
    }

    pub(crate) fn check(&self, entry: &AccountEntry) -> Result<(), Error> {
        match entry {
            AccountEntry::Sale(_) if self.sales.len() >= MAX_SALES => Err(Error::TooManyExtras),
            &AccountEntry::Removal(number) if self.sales().all(|(own, _)| own != number) => {
                Err(Error::NoSuchExtra(number))
            }
            AccountEntry::Payment(_) if self.payments.len() >= MAX_PAYMENTS => Err(Error::TooManyPayments),
            AccountEntry::Payment(Payment { cents, method, .. }) => {
                let paid = self.balance().paid.get(method).copied().unwrap_or(0);
                if paid.saturating_add(*cents) < 0 { Err(Error::RefundTooLarge(paid)) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn apply(&mut self, entry: AccountEntry, signature: Signature) {
        match entry {
            AccountEntry::Sale(sale) => self.sales.push(Some(sale)),
            AccountEntry::Removal(number) => {
                (1..).zip(&mut self.sales).filter(|(own, _)| *own == number).for_each(|(_, sale)| *sale = None);
            }
            AccountEntry::Discount(discount) => (self.discount, self.discount_actor) = (discount, signature.actor),
            AccountEntry::Payment(payment) => self.payments.push((signature, payment)),
        }
    }

    /// Those that stand, with their numbers.
    pub(crate) fn sales(&self) -> impl Iterator<Item = (i32, &Sale)> {
        (1..).zip(&self.sales).filter_map(|(number, sale)| Some((number, sale.as_ref()?)))
    }

    pub(crate) fn balance(&self) -> Balance {
        let mut paid = BTreeMap::new();
        for (_, payment) in &self.payments {
            add(paid.entry(payment.method).or_default(), payment.cents);
        }
        let extras = self.sales().map(|(_, sale)| sale.cents()).fold(0, Cents::saturating_add);
        Balance { extras, reduction: self.discount.reduction, paid }
    }
}

impl Sale {
    pub(crate) fn cents(&self) -> Cents {
        self.extra.price.saturating_mul(self.quantity.into())
    }
}

impl Reduction {
    /// What it takes off a subtotal.
    pub(super) fn of(self, subtotal: Cents) -> Cents {
        match self {
            Self::None => 0,
            Self::Amount(cents) => cents.min(subtotal),
            Self::Percent(percent) => share(subtotal, percent, 100),
        }
    }
}

pub(super) fn add(sum: &mut Cents, cents: Cents) {
    *sum = sum.saturating_add(cents);
}
