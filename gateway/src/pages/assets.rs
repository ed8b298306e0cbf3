//! Styles, scripts, pictures and fonts, compiled into the binary.

use std::sync::LazyLock;

use axum::{
    extract::Path,
    response::{IntoResponse, Response},
};
use http::{HeaderMap, StatusCode, header};
use sha2::{Digest, Sha256};

use super::problem::Problem;

macro_rules! asset {
    ($folder:literal, $name:literal) => {
        include_str!(concat!("../../assets/", $folder, $name))
    };
}

/// Every page gets the same styles and scripts, so that any page can turn into another without a reload.
macro_rules! assets {
    (styles: $($style:literal),+; scripts: $($script:literal),+; pictures: $($picture:literal),+;
     fonts: $($font:literal),+;) => {
        &[
            ("site.css", "text/css; charset=utf-8", concat!($(asset!("css/", $style)),+).as_bytes()),
            $(($script, "text/javascript; charset=utf-8", asset!("js/", $script).as_bytes()),)+
            $(($picture, "image/svg+xml", asset!("svg/", $picture).as_bytes()),)+
            $(($font, "font/woff2", include_bytes!(concat!("../../assets/fonts/", $font))),)+
        ]
    };
}

const ASSETS: &[(&str, &str, &[u8])] = assets! {
    styles: "base.css", "controls.css", "layout.css", "panel.css", "desk.css", "sheet.css", "overhead.css",
        "flourish.css", "keypad.css", "pad.css", "match.css", "table.css", "board.css", "records.css",
        "fonts.css", "idle.css", "name-sizes.css", "players.css", "slip.css", "bowlers.css",
        "lanes.css", "forms.css", "timeline.css", "money.css", "league.css", "grid.css";
    scripts: "site.js", "api.js", "actions.js", "countdown.js", "dialog.js", "fallback.js", "feed.js", "flourish.js",
        "forms.js", "guest.js", "keypad.js", "live.js", "morph.js", "network.js", "notices.js", "panel.js",
        "pick.js", "offers.js",
        "focus.js", "kept-sheets.js", "ask.js", "booking.js", "money.js", "seats.js", "send.js", "league.js", "grid.js",
        "grid-match.js", "pairing.js";
    pictures: "icons.svg", "logo.svg", "lane.svg", "alley.svg";
    fonts: "inter-roman.woff2", "inter-italic.woff2";
};

/// Changes with any asset, which tells a screen that has been on for weeks to load the new ones.
pub(super) fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let digest = ASSETS.iter().fold(Sha256::new(), |digest, (_, _, text)| digest.chain_update(text));
        hex::encode(digest.finalize()).chars().take(16).collect()
    });
    &VERSION
}

pub(super) async fn serve(Path(name): Path<String>, headers: HeaderMap) -> Result<Response, Problem> {
    let &(_, content_type, text) = ASSETS.iter().find(|asset| asset.0 == name).ok_or(Problem::NotFound)?;
    // Weak, since the same tag goes with the compressed text.
    let tag = format!("W/\"{}\"", version());
    let cached = headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag);
    let headers = [(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, "no-cache"), (header::ETAG, &tag)];
    Ok(if cached { (StatusCode::NOT_MODIFIED, headers).into_response() } else { (headers, text).into_response() })
}
