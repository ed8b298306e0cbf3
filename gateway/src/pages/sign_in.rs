//! Staff trade the token or their key for a cookie, once, and a tablet is paired in the same way.

use askama::Template;
use axum::{
    Form,
    response::{AppendHeaders, IntoResponse, Redirect, Response},
};
use http::{StatusCode, header::SET_COOKIE};
use serde::Deserialize;

use super::visit::{Page, Visit, render};

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignIn {
    visit: Visit,
    next: String,
    refused: bool,
}

#[derive(Deserialize)]
pub(super) struct Attempt {
    token: String,
    #[serde(default)]
    next: String,
}

pub(super) async fn page(visit: Visit) -> Page {
    render(&SignIn { visit, next: "/".to_owned(), refused: false })
}

pub(super) async fn sign_in(visit: Visit, Form(Attempt { token, next }): Form<Attempt>) -> Response {
    let Some((caller, cookies)) = visit.site.keys.sign_in(&token) else {
        return (StatusCode::FORBIDDEN, render(&SignIn { visit, next, refused: true })).into_response();
    };
    let next = caller.lanes().map_or(next, |lanes| format!("/lanes/{}/keypad", lanes.first()));
    let cookies = AppendHeaders(cookies.into_iter().map(|cookie| (SET_COOKIE, cookie)));
    (cookies, Redirect::to(on_this_site(&next))).into_response()
}

pub(super) async fn sign_out(visit: Visit) -> impl IntoResponse {
    (visit.site.keys.sign_out().map(|cookie| [(SET_COOKIE, cookie)]), Redirect::to("/"))
}

/// Browsers read `//host` as another site, and `/\host` and `/<tab>/host` too.
fn on_this_site(address: &str) -> &str {
    let plain = address.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if plain && address.starts_with('/') && !address.starts_with("//") { address } else { "/" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signing_in_never_leads_to_another_site() {
        assert_eq!(on_this_site("/sessions?lane=2"), "/sessions?lane=2");
        for address in ["", "https://example.com", "//example.com", "/\\example.com", "/\t/example.com", "/\n"] {
            assert_eq!(on_this_site(address), "/", "{address:?}");
        }
    }
}
