//! The cookies in which a browser keeps its visitor's key and choices.

use http::{HeaderMap, header::COOKIE};

/// The values of those that begin with `prefix`, such as `boliche_lang=`.
pub(crate) fn values<'a>(headers: &'a HeaderMap, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let lists = headers.get_all(COOKIE).into_iter().filter_map(|value| str::from_utf8(value.as_bytes()).ok());
    lists.flat_map(|list| list.split(';')).filter_map(move |cookie| cookie.trim().strip_prefix(prefix))
}
