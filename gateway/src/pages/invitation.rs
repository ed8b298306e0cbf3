//! The link and QR code that let a guest's phone play, or keep the scores.

use std::net::IpAddr;

use askama::Template;
use axum::extract::Path;
use boliche_proto::venue::v1::{GetGuestKeyRequest, get_guest_key_request::Subject};
use http::Uri;
use qrcode::{Color, QrCode};

use super::{
    problem::Problem,
    visit::{Page, Visit, render},
};

/// Only the browser knows the scheme and host by which it reached the venue, so the page's script sends them.
const ORIGIN: &str = "boliche-origin";

pub(super) struct Invitation {
    pub(super) link: String,
    /// The link leads to the desk's own computer, which no phone can reach by that name.
    pub(super) loopback: bool,
    /// The side of the QR code, in modules.
    pub(super) side: usize,
    /// Its dark modules, as an SVG path.
    pub(super) path: String,
}

impl Invitation {
    pub(super) async fn to(subject: Subject, visit: &Visit) -> Result<Self, Problem> {
        let page = match &subject {
            Subject::SessionId(id) => format!("/sessions/{id}/keypad"),
            Subject::TableId(id) => format!("/tables/{id}"),
        };
        let request = GetGuestKeyRequest { subject: Some(subject) };
        let key = visit.api().venue().get_guest_key(request).await?.into_inner().guest_key;
        // A browser never sends the fragment, so the key reaches no log.
        Self::at(&if key.is_empty() { page } else { format!("{page}#key={key}") }, visit)
    }

    pub(super) fn at(address: &str, visit: &Visit) -> Result<Self, Problem> {
        let told = visit.headers.get(ORIGIN).and_then(|origin| origin.to_str().ok());
        let origin = told.map_or_else(|| visit.apparent_origin(), str::to_owned);
        let link = format!("{origin}{address}");
        let code = QrCode::new(&link).map_err(|error| Problem::BadRequest(format!("no QR code: {error}")))?;
        let side = code.width();
        let dark = code.into_colors().into_iter().enumerate().filter(|&(_, color)| color == Color::Dark);
        let path = dark.map(|(index, _)| format!("M{} {}h1v1h-1z", index % side, index / side)).collect();
        Ok(Self { link, loopback: is_loopback(&origin), side, path })
    }
}

#[derive(Template)]
#[template(path = "panels/invite.html")]
struct Panel {
    visit: Visit,
    title: String,
    invitation: Invitation,
}

pub(super) async fn to_table(visit: Visit, Path(id): Path<String>) -> Page {
    let invitation = Invitation::to(Subject::TableId(id), &visit).await?;
    render(&Panel { title: visit.lang.board_game(), invitation, visit })
}

pub(super) async fn to_party(visit: Visit, Path(id): Path<String>) -> Page {
    let invitation = Invitation::to(Subject::SessionId(id), &visit).await?;
    render(&Panel { title: visit.lang.play_from_phone(), invitation, visit })
}

fn is_loopback(origin: &str) -> bool {
    let origin: Uri = origin.parse().unwrap_or_default();
    let host = origin.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
}
