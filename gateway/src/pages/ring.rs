//! The board as a ring of sectors, around the origin of a picture 1,000 units wide. Angles are degrees from the top.

use boliche_proto::boardgame::v1::{Player, PropertyType, Square, SquareKind, Table};

use super::text::Lang;

/// With more squares than this, a sector is too narrow for a price.
const MOST_WITH_PRICES: i32 = 30;
const OUTERMOST_TOKEN: f64 = 322.0;
const TOKEN_SPACING: f64 = 44.0;
/// How far inwards the tokens on one square may reach before they overlap.
const TOKEN_DEPTH: f64 = 96.0;

pub(super) struct Ring {
    pub(super) sectors: Vec<Sector>,
    pub(super) tokens: Vec<Token>,
    /// The angle of one sector.
    pub(super) sweep: f64,
    /// How much a sector's icon shrinks to fit it.
    pub(super) scale: f64,
    pub(super) prices: bool,
}

pub(super) struct Sector {
    pub(super) square: Square,
    pub(super) angle: f64,
    pub(super) icon: &'static str,
    pub(super) name: String,
}

pub(super) struct Token {
    pub(super) player: i32,
    pub(super) transform: String,
}

impl Ring {
    pub(super) fn new(table: &Table, lang: Lang) -> Self {
        let count = table.squares.last().map_or(1, |square| square.position.max(1));
        let start = table.squares.iter().find(|square| square.kind() == SquareKind::Start);
        let start = start.map_or(1, |square| square.position);
        let sweep = 360.0 / f64::from(count);
        let angle = |position: i32| f64::from((position - start).rem_euclid(count)) * sweep;

        let sectors = table.squares.iter().map(|square| {
            let (icon, name) = describe(square, lang);
            Sector { square: *square, angle: angle(square.position), icon, name }
        });
        let figures = table.statistics.iter().flat_map(|statistics| &statistics.players);
        let tokens =
            table.players.iter().zip(figures).filter(|(player, _)| !player.out).map(|(player, figures)| Token {
                player: player.number,
                // Adding 360° for each lap makes a token slide forwards across the start.
                transform: upright(
                    angle(player.position) + 360.0 * figures.laps as f64,
                    radius(player, &table.players),
                ),
            });
        let prices = count <= MOST_WITH_PRICES;
        Self { sectors: sectors.collect(), tokens: tokens.collect(), sweep, scale: (sweep / 8.0).min(1.0), prices }
    }

    pub(super) fn on_sector(&self, sector: &Sector, radius: f64) -> String {
        format!("{} scale({:.2})", upright(sector.angle, radius), self.scale)
    }
}

/// The SVG transform that takes a figure from the centre to its place, without tilting it.
fn upright(angle: f64, radius: f64) -> String {
    format!("rotate({angle:.2}) translate(0 -{radius:.0}) rotate(-{angle:.2})")
}

/// Tokens that share a square line up towards the centre.
fn radius(player: &Player, players: &[Player]) -> f64 {
    let others = players.iter().filter(|other| !other.out && other.position == player.position && *other != player);
    let ahead = others.clone().filter(|other| other.number < player.number).count();
    OUTERMOST_TOKEN - ahead as f64 * TOKEN_SPACING.min(TOKEN_DEPTH / others.count().max(1) as f64)
}

fn describe(square: &Square, lang: Lang) -> (&'static str, String) {
    match square.property_type() {
        PropertyType::Residence => ("residence", lang.residence()),
        PropertyType::Commerce => ("commerce", lang.commerce()),
        PropertyType::Industry => ("industry", lang.industry()),
        PropertyType::Hotel => ("hotel", lang.hotel()),
        PropertyType::Hospital => ("hospital", lang.hospital()),
        PropertyType::Unspecified if square.kind() == SquareKind::Start => ("start", lang.start()),
        PropertyType::Unspecified => ("skip", lang.skip()),
    }
}
