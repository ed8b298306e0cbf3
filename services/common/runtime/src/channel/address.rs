//! Where a service is: one URL, or several with commas between them.

use std::str::FromStr;

use http::{
    Uri,
    uri::{Authority, Scheme},
};

/// Some `http://` or `https://` URLs; by default, none. Each host name may stand for several replicas.
#[derive(Clone, Debug, Default)]
pub struct Address(pub(super) Vec<Origin>);

#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) scheme: Scheme,
    pub(super) authority: Authority,
}

impl Origin {
    /// Without the brackets of an IPv6 address.
    pub(super) fn host(&self) -> &str {
        self.authority.host().trim_matches(['[', ']'])
    }

    pub(super) fn port(&self) -> u16 {
        self.authority.port_u16().unwrap_or(if self.scheme == Scheme::HTTPS { 443 } else { 80 })
    }

    fn parse(text: &str) -> Option<Self> {
        let uri = Uri::from_str(text).ok()?;
        let origin =
            Self { scheme: uri.scheme().cloned().unwrap_or(Scheme::HTTP), authority: uri.authority()?.clone() };
        let host_and_port = origin.authority.port().is_some() || origin.authority == origin.authority.host();
        let plain = host_and_port && !origin.host().is_empty() && matches!(uri.path(), "" | "/");
        (plain && [Scheme::HTTP, Scheme::HTTPS].contains(&origin.scheme)).then_some(origin)
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let origins = text.split(',').map(|url| Origin::parse(url.trim())).collect::<Option<_>>();
        origins.map(Self).ok_or_else(|| "expected a URL such as http://127.0.0.1:8080, or several with commas".into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_are_read_with_or_without_a_scheme_or_port() {
        let Address(origins) = "http://a:1/, b:2,https://c,http://[::1]:4".parse().unwrap();
        let places: Vec<_> = origins.iter().map(|origin| (origin.host(), origin.port())).collect();
        assert_eq!(places, [("a", 1), ("b", 2), ("c", 443), ("::1", 4)]);
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "a b", "ftp://a", "http://a/path", "http://a:99999", "http://:1", "a:1,"] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}
