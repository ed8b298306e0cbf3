//! Reads a row under a header.

use boliche_scoring::{Discipline, Game, Rules};
use boliche_table::{Row, words};

use crate::{
    Failure, Options, Scored, bare,
    boxes::{self, Fault},
    column::Column,
    header::{Balls, Header},
    text::{check_total, is_date, is_prose, number, quoted},
};

/// What programs write for an empty cell, and secretaries for a bowler who did not come.
const NOTHING: [&str; 9] = ["na", "nan", "n/a", "null", "none", "absent", "blind", "ausente", "faltou"];

/// `None` if the row has no balls.
pub(crate) fn read(options: Options, header: &Header, row: &Row) -> Result<Option<Scored>, Failure> {
    // With one column there are no separators, so the commas of `[X], [7, /]` need no quotes.
    let mut cells = if header.names.len() == 1 { vec![row.text.trim()] } else { row.cells() };
    let columns = header.balls.columns();
    for &column in columns.iter().chain(&header.total) {
        if let Some(cell) =
            cells.get_mut(column).filter(|cell| NOTHING.iter().any(|word| cell.eq_ignore_ascii_case(word)))
        {
            *cell = "";
        }
    }
    let cell = |column: usize| cells.get(column).copied().unwrap_or_default();
    if columns.iter().all(|&column| cell(column).is_empty()) {
        // A line that was typed without the header's separators may still be a game.
        return Ok(bare::read(options, row, false).ok().filter(|scored| cells.len() == 1 && scored.game.is_complete()));
    }
    let is_dashes = columns.iter().all(|&column| cell(column).chars().all(|c| "-–—:".contains(c)));
    let frames = if let Balls::Frames(frames) = &header.balls { frames.as_slice() } else { &[] };
    if are_box_names(frames, &cells) && header.bowler.iter().all(|&column| cell(column).is_empty()) {
        return Ok(None);
    }
    match score(options, header, &cells) {
        Err(_) if are_running_totals(frames, &cells) => Err(Failure::RunningTotals),
        Ok(scored) if is_dashes && scored.game.is_complete() => {
            let warning = "a row of dashes is scored as all misses; leave it empty for a bowler who did not come";
            Ok(Some(Scored { warning: Some(warning.into()), ..scored }))
        }
        Err(_) if is_dashes => Ok(None),
        other => other.map(Some),
    }
}

fn score(options: Options, header: &Header, cells: &[&str]) -> Result<Scored, Failure> {
    let cell = |column: usize| cells.get(column).copied().unwrap_or_default();
    let blame = |(column, cause): Fault| {
        let (name, found) = (quoted(header.name(column.min(header.names.len() - 1))), quoted(cell(column)));
        Failure::Row(match cell(column) {
            "" => format!("column {name} is empty: {cause}"),
            date if is_date(date) => {
                format!("column {name} has the date {found}; format it as text, and type it again")
            }
            word if header.discipline != Some(column) && !word.contains(' ') && is_prose(options, word) => {
                format!("column {name} has {found}, which is neither a pin count nor marks")
            }
            _ => format!("column {name} has {found}: {cause}"),
        })
    };
    let named = header.discipline.filter(|&column| !cell(column).is_empty());
    let discipline = named.map(|column| discipline(cell(column)).ok_or_else(|| blame((column, DISCIPLINES.into()))));
    let options = Options { discipline: discipline.transpose()?.unwrap_or(options.discipline), ..options };
    let rules = options.rules().map_err(Failure::Row)?;

    let columns = header.balls.columns();
    let spills = matches!(&header.balls, Balls::Game(columns) if *columns == [header.names.len() - 1]);
    if !spills && cells.len() > header.names.len().max(columns.iter().max().map_or(0, |last| last + 1)) {
        let (count, expected) = (cells.len(), header.names.len());
        let advice = "put quotes around a cell that holds the separator";
        return Err(Failure::Row(format!("the row has {count} cells, but the header names {expected}; {advice}")));
    }
    let game = match &header.balls {
        Balls::Frames(frames) => by_frame(rules, frames, cells),
        Balls::Boxes(frames) => boxes::by_frame(rules, frames, cells),
        Balls::Run(columns) => boxes::run(rules, columns, cells),
        Balls::Game(columns) => {
            let column = columns.iter().copied().max_by_key(|&column| cell(column).len()).unwrap_or_default();
            let text = Vec::from_iter(cells.iter().skip(column).take(if spills { usize::MAX } else { 1 }).copied());
            options.game(&text.join(",")).map_err(|cause| (column, cause))
        }
    };
    let game = game.map_err(blame)?;

    let filled = |columns: &[usize]| Vec::from_iter(columns.iter().copied().filter(|&at| !cell(at).is_empty()));
    Ok(Scored {
        warning: header.total.and_then(|column| check_total(cell(column), &game)),
        game,
        bowler: Vec::from_iter(filled(&header.bowler).into_iter().map(cell)).join(" "),
        labels: filled(&header.labels).into_iter().map(|at| (header.name(at).into(), cell(at).into())).collect(),
    })
}

const DISCIPLINES: &str = "use ten-pin, current-frame, candlepin, duckpin or five-pin";

fn discipline(name: &str) -> Option<Discipline> {
    match words(name).concat().trim_start_matches("discipline") {
        "tenpin" | "10pin" | "dezpinos" | "10pinos" => Some(Discipline::TenPin),
        "currentframe" | "frameatual" => Some(Discipline::CurrentFrame),
        "candlepin" => Some(Discipline::Candlepin),
        "duckpin" => Some(Discipline::Duckpin),
        "fivepin" | "5pin" | "cincopinos" | "5pinos" => Some(Discipline::FivePin),
        _ => None,
    }
}

fn by_frame(rules: Rules, frames: &[Vec<usize>], cells: &[&str]) -> Result<Game, Fault> {
    let text = |columns: &Vec<usize>| Vec::from_iter(columns.iter().filter_map(|&at| cells.get(at).copied())).join(" ");
    let texts = Vec::from_iter(frames.iter().map(text));
    let last = texts.iter().rposition(|text| !text.trim().is_empty()).unwrap_or(0);
    // A spreadsheet makes the number 0 of a frame of two misses.
    let is_zeros =
        |at, text: &str| text.trim() == "0" && (at < last || at == 9) && rules.discipline().balls_per_frame() == 2;
    let texts = Vec::from_iter(texts.iter().zip(0..).map(|(text, at)| if is_zeros(at, text) { "00" } else { text }));
    Game::from_frames(rules, &texts).map_err(|error| {
        // What follows a frame's last ball in its cell is blamed on the next frame, unless the cells before fail.
        let fails = |&count: &usize| Game::from_frames(rules, texts.get(..count).unwrap_or_default()).is_err();
        let frame = usize::from(error.frame().unwrap_or(1));
        let column = frames.get(Some(frame - 1).filter(fails).unwrap_or(frame) - 1).and_then(|all| all.first());
        (column.copied().unwrap_or_default(), error.to_string())
    })
}

fn are_running_totals(frames: &[Vec<usize>], cells: &[&str]) -> bool {
    let total = |columns: &Vec<usize>| columns.iter().find_map(|&at| number(cells.get(at)?));
    let totals = frames.iter().map(total).collect::<Option<Vec<_>>>().unwrap_or_default();
    let grows = totals.windows(2).filter(|pair| pair.first() < pair.last()).count();
    totals.len() == 10 && totals.is_sorted() && grows >= 7 && totals.last() > Some(&10)
}

/// Whether the row goes on with a header whose frames are merged over their boxes, and numbers those.
fn are_box_names(frames: &[Vec<usize>], cells: &[&str]) -> bool {
    let names = |(&at, place): (&usize, u8)| match cells.get(at).map(|name| Column::named(name)) {
        Some(Column::Ball(ball) | Column::Number(ball)) => ball == place,
        _ => place > 2,
    };
    frames.len() > 1 && frames.iter().all(|columns| columns.len() > 1 && columns.iter().zip(1..=u8::MAX).all(names))
}
