//! The venue's money, as each language writes it.

use std::borrow::Borrow;

use crate::pages::text::Lang;

pub(in crate::pages) struct Currency {
    lang: Lang,
    /// What goes before an amount; empty until the house has chosen.
    prefix: String,
}

impl Currency {
    pub(in crate::pages) fn new(lang: Lang, code: &str) -> Self {
        let symbol = match code {
            "BRL" => "R$",
            "USD" if lang == Lang::Portuguese => "US$",
            "USD" => "$",
            "EUR" => "€",
            "GBP" => "£",
            other => other,
        };
        let spaced = symbol.ends_with(char::is_alphabetic) || (lang == Lang::Portuguese && !symbol.is_empty());
        Self { lang, prefix: format!("{symbol}{}", if spaced { "\u{a0}" } else { "" }) }
    }

    pub(in crate::pages) fn show(&self, cents: impl Borrow<i64>) -> String {
        let cents = *cents.borrow();
        format!("{}{}{}", if cents < 0 { "−" } else { "" }, self.prefix, self.lang.decimal(cents.unsigned_abs()))
    }

    /// As the value of a field, which `money.js` reads back.
    pub(super) fn typed(&self, cents: impl Borrow<i64>) -> String {
        self.lang.decimal(cents.borrow().unsigned_abs())
    }

    /// Blank if there is no amount.
    pub(super) fn typed_if(&self, cents: &Option<i64>) -> String {
        cents.map(|cents| self.typed(cents)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_follows_the_language_and_the_currency() {
        let show = |lang, code, cents: i64| Currency::new(lang, code).show(cents).replace('\u{a0}', " ");
        assert_eq!(show(Lang::Portuguese, "BRL", 123_450), "R$ 1.234,50");
        assert_eq!(show(Lang::English, "BRL", 123_450), "R$1,234.50");
        assert_eq!(show(Lang::English, "CHF", -5), "−CHF 0.05");
        assert_eq!(show(Lang::Portuguese, "", 1200), "12,00");
        assert_eq!(show(Lang::English, "USD", i64::MIN), "−$92,233,720,368,547,758.08");
    }
}
