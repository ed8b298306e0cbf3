//! Entries on bills, and what they come to.

use boliche_journal::Damage;
use boliche_proto::desk::{
    events::v1::{self as stored, entered::Kind},
    v1::PaymentMethod,
};

use crate::rules::{Account, AccountEntry, Balance, Discount, Method, Payment, Reduction, Sale};

impl From<AccountEntry> for stored::Entered {
    fn from(entry: AccountEntry) -> Self {
        let kind = match entry {
            AccountEntry::Sale(Sale { extra, quantity }) => {
                Kind::Sale(stored::Sale { extra: Some(extra.into()), quantity })
            }
            AccountEntry::Removal(number) => Kind::Removed(number),
            AccountEntry::Discount(Discount { reduction, reason }) => {
                Kind::Discount(stored::Discount { reason, ..reduction.into() })
            }
            AccountEntry::Payment(Payment { cents, method, note }) => {
                Kind::Payment(stored::Payment { cents, method: PaymentMethod::from(method).into(), note })
            }
        };
        Self { kind: Some(kind), ..Self::default() }
    }
}

impl TryFrom<stored::Entered> for AccountEntry {
    type Error = Damage;

    fn try_from(entered: stored::Entered) -> Result<Self, Damage> {
        Ok(match entered.kind.ok_or_else(|| Damage::new("its entry is of an unknown kind"))? {
            Kind::Sale(sale) => {
                Self::Sale(Sale { extra: sale.extra.unwrap_or_default().into(), quantity: sale.quantity })
            }
            Kind::Removed(number) => Self::Removal(number),
            Kind::Discount(discount) => {
                Self::Discount(Discount { reduction: (&discount).into(), reason: discount.reason })
            }
            Kind::Payment(stored::Payment { cents, method, note }) => {
                Self::Payment(Payment { cents, method: stored_method(method), note })
            }
        })
    }
}

impl From<&Account> for stored::BalanceRow {
    fn from(account: &Account) -> Self {
        let Balance { extras, reduction, paid } = account.balance();
        let sum = |(method, cents)| stored::Payment {
            cents,
            method: PaymentMethod::from(method).into(),
            note: String::new(),
        };
        Self {
            first_session_id: account.first_session_id.clone(),
            extras_cents: extras,
            discount: Some(reduction.into()),
            paid: paid.into_iter().map(sum).collect(),
        }
    }
}

impl From<stored::BalanceRow> for Balance {
    fn from(row: stored::BalanceRow) -> Self {
        Self {
            extras: row.extras_cents,
            reduction: row.discount.as_ref().map(Into::into).unwrap_or_default(),
            paid: row.paid.iter().map(|sum| (stored_method(sum.method), sum.cents)).collect(),
        }
    }
}

impl From<Reduction> for stored::Discount {
    fn from(reduction: Reduction) -> Self {
        match reduction {
            Reduction::None => Self::default(),
            Reduction::Amount(cents) => Self { cents, ..Self::default() },
            Reduction::Percent(percent) => Self { percent, ..Self::default() },
        }
    }
}

impl From<&stored::Discount> for Reduction {
    fn from(discount: &stored::Discount) -> Self {
        match (discount.cents, discount.percent) {
            (0, 0) => Self::None,
            (0, percent) => Self::Percent(percent),
            (cents, _) => Self::Amount(cents),
        }
    }
}

fn stored_method(number: i32) -> Method {
    PaymentMethod::try_from(number).map_or(Method::Other, Into::into)
}

impl From<PaymentMethod> for Method {
    fn from(method: PaymentMethod) -> Self {
        match method {
            PaymentMethod::Unspecified | PaymentMethod::Cash => Self::Cash,
            PaymentMethod::Card => Self::Card,
            PaymentMethod::Transfer => Self::Transfer,
            PaymentMethod::Other => Self::Other,
        }
    }
}

impl From<Method> for PaymentMethod {
    fn from(method: Method) -> Self {
        match method {
            Method::Cash => Self::Cash,
            Method::Card => Self::Card,
            Method::Transfer => Self::Transfer,
            Method::Other => Self::Other,
        }
    }
}
