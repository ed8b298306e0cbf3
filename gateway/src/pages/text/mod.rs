//! What the pages say, in each language. The messages are Fluent's, in `locales/`.
//!
//! The build makes each a method of [`Lang`]: `lanes-in-play` is `lang.lanes_in_play(playing, lanes)`, with the arguments
//! in the order of the English text. So a template that names a missing message does not compile, and neither does a
//! translation that drops a placeholder. Names stay out of messages: templates put them in `<bdi>`.

mod messages;

use http::{HeaderMap, header};

use crate::cookie;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lang {
    English,
    Portuguese,
}

impl Lang {
    /// The language of `?lang=`, or else of the switch's cookie, or else the one that the browser likes best.
    pub(super) fn choose(query: Option<&str>, headers: &HeaderMap) -> Self {
        let values = |name| headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
        let in_query = query.unwrap_or_default().split('&').filter_map(|pair| pair.strip_prefix("lang="));
        let in_cookie = cookie::values(headers, "boliche_lang=");
        let preferred = || values(header::ACCEPT_LANGUAGE).find_map(Self::preferred);
        in_query.chain(in_cookie).find_map(Self::from_tag).or_else(preferred).unwrap_or(Self::English)
    }

    fn preferred(accept_language: &str) -> Option<Self> {
        let weighted = accept_language.rsplit(',').filter_map(|range| {
            let (tag, weight) = range.split_once(';').unwrap_or((range, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
            Some((Self::from_tag(tag)?, weight)).filter(|_| weight > 0.0)
        });
        // Of equal weights `max_by` keeps the last, which is why the list is read backwards.
        weighted.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(lang, _)| lang)
    }

    fn from_tag(tag: &str) -> Option<Self> {
        match tag.trim().split('-').next()?.to_ascii_lowercase().as_str() {
            "en" => Some(Self::English),
            "pt" => Some(Self::Portuguese),
            _ => None,
        }
    }

    pub(super) fn tag(self) -> &'static str {
        self.pick("en", "pt-BR")
    }

    pub(super) fn date_format(self) -> &'static str {
        self.pick("%-d %b %Y", "%d/%m/%Y")
    }

    /// An amount of the board game's money, with cents only if it has any.
    pub(super) fn money(self, cents: impl std::borrow::Borrow<i64>) -> String {
        let cents = *cents.borrow();
        let (sign, amount) = (if cents < 0 { "−" } else { "" }, self.decimal(cents.unsigned_abs()));
        format!("{sign}${}", amount.strip_suffix(self.pick(".00", ",00")).unwrap_or(&amount))
    }

    /// Such as 1,234.50 or 1.234,50.
    pub(super) fn decimal(self, cents: u64) -> String {
        let (whole, mut text) = ((cents / 100).to_string(), String::new());
        for (index, digit) in whole.chars().enumerate() {
            if index > 0 && (whole.len() - index).is_multiple_of(3) {
                text.push(self.pick(',', '.'));
            }
            text.push(digit);
        }
        format!("{text}{}{:02}", self.pick('.', ','), cents % 100)
    }

    pub(super) fn with_decimal_mark(self, number: &str) -> String {
        number.replace('.', self.pick(".", ","))
    }

    fn pick<T>(self, english: T, portuguese: T) -> T {
        match self {
            Self::English => english,
            Self::Portuguese => portuguese,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_beats_the_switch_which_beats_the_browser() {
        let choose = |query, cookie: &str, accept: &str| {
            let headers = [(header::COOKIE, cookie), (header::ACCEPT_LANGUAGE, accept)];
            Lang::choose(query, &headers.into_iter().map(|(name, value)| (name, value.parse().unwrap())).collect())
        };
        assert_eq!(choose(None, "", "PT-br,en"), Lang::Portuguese);
        assert_eq!(choose(None, "", "fr, en;q=0.5, pt; q=0.8"), Lang::Portuguese);
        assert_eq!(choose(None, "", "fr,pt;q=0,pt-PT;q=x"), Lang::English);
        assert_eq!(choose(None, "a=b; boliche_lang=en", "pt"), Lang::English);
        assert_eq!(choose(Some("lane=2&lang=pt"), "boliche_lang=en", "en"), Lang::Portuguese);
    }

    #[test]
    fn money_follows_the_language() {
        assert_eq!(Lang::English.money(123_456_705), "$1,234,567.05");
        assert_eq!(Lang::Portuguese.money(-123_450), "−$1.234,50");
        assert_eq!(Lang::English.money(50_000), "$500");
        assert_eq!(Lang::English.money(i64::MIN), "−$92,233,720,368,547,758.08");
    }
}
