//! Fluent's bundles, and the methods that `build.rs` writes for their messages.

use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use super::Lang;

include!(concat!(env!("OUT_DIR"), "/messages.rs"));

type Bundle = LazyLock<FluentBundle<FluentResource>>;

static ENGLISH: Bundle = Bundle::new(|| bundle(Lang::English, include_str!(concat!(env!("OUT_DIR"), "/en.ftl"))));
static PORTUGUESE: Bundle = Bundle::new(|| bundle(Lang::Portuguese, include_str!(concat!(env!("OUT_DIR"), "/pt.ftl"))));

/// The build has checked the source, so nothing here can fail.
fn bundle(lang: Lang, source: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(lang.tag().parse()));
    // No message holds a name, so none needs the marks that isolate a text's direction.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(FluentResource::try_new(source.to_owned()).unwrap_or_else(|(parsed, _)| parsed));
    bundle
}

impl Lang {
    /// What to say for the API's common refusals, by reason.
    pub(in crate::pages) fn refusals(self) -> impl Iterator<Item = (&'static str, String)> {
        REFUSALS.iter().map(move |&reason| (reason, self.message(reason, [])))
    }

    fn message<const N: usize>(self, id: &str, arguments: [(&str, FluentValue<'_>); N]) -> String {
        let bundle = self.pick(&ENGLISH, &PORTUGUESE);
        let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else { return id.to_owned() };
        bundle.format_pattern(pattern, Some(&FluentArgs::from_iter(arguments)), &mut Vec::new()).into_owned()
    }
}

/// What a placeholder takes. A number stays a number, so that it selects a plural.
pub(in crate::pages) trait Argument {
    fn value(&self) -> FluentValue<'_>;
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Argument for $number {
            fn value(&self) -> FluentValue<'_> {
                self.into()
            }
        }
    )+};
}

numbers!(i8, i16, i32, i64, u32, u64, usize);

impl Argument for str {
    fn value(&self) -> FluentValue<'_> {
        self.into()
    }
}

impl Argument for String {
    fn value(&self) -> FluentValue<'_> {
        self.as_str().into()
    }
}

/// Templates pass most values by reference.
impl<T: Argument + ?Sized> Argument for &T {
    fn value(&self) -> FluentValue<'_> {
        T::value(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_selects_its_plural() {
        assert_eq!(Lang::English.holdings(1, 2), "1 property · 2 laps");
        assert_eq!(Lang::English.holdings(0, 1), "0 properties · 1 lap");
        assert_eq!(Lang::Portuguese.holdings(1, 0), "1 imóvel · 0 voltas");
    }

    #[test]
    fn arguments_go_by_name_whatever_their_order_in_a_translation() {
        assert_eq!(Lang::Portuguese.too_dear("Hotel", "$5"), "não tem $5 para comprar Hotel.");
    }

    #[test]
    fn a_refusal_is_found_by_its_reason() {
        let found = Lang::Portuguese.refusals().find(|&(reason, _)| reason == "GAME_OVER");
        assert_eq!(found.unwrap().1, "Este jogo já terminou.");
    }
}
