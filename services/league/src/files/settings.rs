//! Imports rules: a row for each, with its name and its value. Those that are left out stay as they are.

use boliche_text::folded;

use super::{
    Column, Remark, Report,
    cell::{flag, is_blank, whole_number},
    report::At,
    row::Cells,
    section::Section,
};
use crate::rules::{Discipline, Points, Rules, Season, Setting};

pub(super) fn import(sections: &[&Section], season: &mut Season, report: &mut Report) {
    let (mut rules, mut last) = (season.rules, None);
    for row in sections.iter().flat_map(|section| section.rows()) {
        report.ok(row.check_width().and_then(|()| set(&row, &mut rules)));
        last = Some(row.at);
    }
    // Checked only now, since a base of 400 may come before the discipline that allows it.
    if let Some(at) = last {
        let at = At { row: None, ..at };
        report.ok(season.set_rules(rules).map_err(|error| at.remark("CONFLICT", "", error)));
    }
}

fn set(row: &Cells, rules: &mut Rules) -> Result<(), Remark> {
    let (name, value) = (row.get(Column::Rule), row.get(Column::Value));
    let names = rules.written().map(|(name, _)| name).join(", ");
    let found = rules.settings().into_iter().find(|(known, _)| folded(known) == folded(name));
    let (_, setting) =
        found.ok_or_else(|| row.at.remark("INVALID_CELL", name, format!("is not one of the rules: {names}")))?;
    let number = whole_number(value.trim_end_matches(['%', ' ']));
    let (done, expected) = match setting {
        Setting::Number(setting) => (number.map(|number| *setting = number), "a whole number"),
        Setting::Limit(setting) => ((is_blank(value) || number.is_some()).then(|| *setting = number), "a whole number"),
        Setting::Flag(setting) => (flag(value).map(|on| *setting = on), "yes or no"),
        Setting::Points(setting) => {
            (value.replace(',', ".").parse().ok().and_then(Points::new).map(|points| *setting = points), Points::RANGE)
        }
        Setting::Discipline(setting) => {
            let named = Discipline::ALL.into_iter().find(|discipline| folded(discipline.name()) == folded(value));
            (named.map(|named| *setting = named), "ten-pin, current-frame, candlepin, duckpin or five-pin")
        }
    };
    done.ok_or_else(|| row.at.remark("INVALID_CELL", name, format!("must be {expected}")))
}
