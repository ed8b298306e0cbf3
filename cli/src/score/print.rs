//! Prints scored games, and their statistics by bowler.

use std::io::{self, Write};

use boliche_proto::scoring::v1::{self as wire, Scorecard};
use boliche_runtime::to_json;
use boliche_scoring::Game;
use boliche_text::is_control;
use serde_json::{Value, json};

use super::{discipline_name, tally::Bowler};
use crate::lang::Lang;

pub(super) struct Printer<W> {
    pub(super) out: W,
    pub(super) json: bool,
    pub(super) statistics: bool,
    pub(super) lang: Lang,
}

impl<W: Write> Printer<W> {
    pub(super) fn game(&mut self, game: &Game, labels: &[(String, String)]) -> io::Result<()> {
        if self.json {
            let statistics = self.statistics.then(|| game.statistics().into());
            let card = to_json(&Scorecard { statistics, ..game.into() })?;
            let Some(fields) = card.strip_prefix('{').filter(|_| !labels.is_empty()) else {
                return writeln!(self.out, "{card}");
            };
            // Joined by hand, since a map would not keep the columns' order.
            let labels = labels.iter().map(|(column, cell)| format!("{}:{}", json!(column), json!(cell)));
            return writeln!(self.out, "{{\"labels\":{{{}}},{fields}", Vec::from_iter(labels).join(","));
        }
        if !labels.is_empty() {
            write!(self.out, "{}: ", printable(&Vec::from_iter(labels.iter().map(label)).join(", ")))?;
        }
        writeln!(self.out, "{} -> {} {}", game.text(), game.total(), self.lang.points())
    }

    /// `shows_discipline` is for a file that has several.
    pub(super) fn bowler(&mut self, bowler: &Bowler, shows_discipline: bool) -> io::Result<()> {
        let Bowler { ref name, discipline, games, high_game, statistics: of, .. } = *bowler;
        let (discipline, average) = (discipline_name(discipline), bowler.average());
        if self.json {
            let statistics: Value = serde_json::from_str(&to_json(&wire::Statistics::from(of))?)?;
            let sum = json!({
                "bowler": name, "discipline": discipline, "games": games, "average": average, "highGame": high_game,
                "statistics": statistics,
            });
            return writeln!(self.out, "{sum}");
        }
        let share = |made: u64, chances: u64| match (200 * made + chances).checked_div(2 * chances) {
            Some(percent) => format!("{made}/{chances} ({percent}%)"),
            None => "-".to_owned(),
        };
        let figure = |figure: Option<u64>| figure.map_or("-".to_owned(), |figure| figure.to_string());
        let first_ball = (20 * of.first_ball_pins + of.racks).checked_div(2 * of.racks);
        let word = |english, portuguese| if matches!(self.lang, Lang::En) { english } else { portuguese };
        let rows = [
            (word("finished games", "jogos completos"), games.to_string()),
            (word("average", "média"), figure(average)),
            (word("high game", "melhor jogo"), figure(high_game.map(u64::from))),
            ("strikes", share(of.strikes, of.racks)),
            ("spares", share(of.spares, of.spare_chances)),
            (word("single pins", "pinos únicos"), share(of.single_pin_spares, of.single_pin_chances)),
            ("splits", share(of.split_spares, of.split_chances)),
            (word("open frames", "frames abertos"), of.open_frames.to_string()),
            (
                word("first ball", "primeira bola"),
                first_ball.map_or("-".into(), |tenths| format!("{}{}{}", tenths / 10, word(".", ","), tenths % 10)),
            ),
        ];
        let title = printable(if name.is_empty() { word("Statistics", "Estatísticas") } else { name });
        let kind = if shows_discipline { format!(" ({discipline})") } else { String::new() };
        writeln!(self.out, "\n{title}{kind}")?;
        rows.iter().try_for_each(|(name, figure)| writeln!(self.out, "  {name:<16} {figure}"))
    }
}

/// A bare number or flag means nothing without its column's name.
fn label((column, cell): &(String, String)) -> String {
    let is_bare = cell.parse::<f64>().is_ok() && !cell.contains(char::is_alphabetic) || cell.parse::<bool>().is_ok();
    if is_bare { format!("{column} {cell}") } else { cell.clone() }
}

/// A file's text must not move the cursor, start a line, or turn the rest of one around.
fn printable(text: &str) -> String {
    text.replace(is_control, " ")
}
