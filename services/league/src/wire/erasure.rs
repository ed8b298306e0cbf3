//! Where leagues tell of people.

use boliche_journal_grpc::{Erasable, Eraser};
use boliche_proto::{
    erasure::v1::RecordKind,
    league::{
        events::v1 as stored,
        v1::{LeagueDate, Subject},
    },
};

use crate::model::Leagues;

impl Erasable for Leagues {
    const KIND: RecordKind = RecordKind::League;

    fn erase_event(event: &mut stored::Event, eraser: &mut Eraser) {
        event.name.iter_mut().for_each(|name| eraser.title(name));
        for bowler in &mut event.bowlers {
            eraser.member(&mut bowler.name, &mut bowler.key);
            bowler.bowler_id.iter_mut().for_each(|id| eraser.key(id));
        }
        event.teams.iter_mut().for_each(|team| eraser.title(&mut team.name));
        let typed = event.weeks.iter_mut().flat_map(|week| &mut week.matches).flat_map(|each| &mut each.sides);
        let sides = typed.chain(event.nights.iter_mut().flat_map(|night| &mut night.sides));
        let keys = sides.flat_map(|side| &mut side.lines).map(|line| &mut line.bowler);
        keys.chain(&mut event.removed_bowlers).for_each(|key| eraser.key(key));
        event.differences.iter_mut().for_each(|difference| erase_difference(difference, eraser));
        eraser.name(&mut event.author);
        eraser.note(&mut event.reason);
    }

    fn erase_fact(date: &mut LeagueDate, eraser: &mut Eraser) {
        eraser.title(&mut date.name);
    }
}

/// Its texts have the forms that `rules/difference.rs` gives them.
fn erase_difference(difference: &mut stored::Difference, eraser: &mut Eraser) {
    let subject = Subject::try_from(difference.subject).unwrap_or_default();
    if subject != Subject::Rule {
        eraser.name(&mut difference.name);
    }
    for text in [&mut difference.before, &mut difference.after] {
        match subject {
            Subject::Name => eraser.title(text),
            Subject::Bowler => eraser.name(text),
            Subject::BowlerId => eraser.key(text),
            Subject::Team => {
                let mut name = text.split_off(text.find(' ').map_or(text.len(), |space| space + 1));
                eraser.title(&mut name);
                text.push_str(&name);
            }
            Subject::Line => {
                let games = text.split_off(text.rfind(':').unwrap_or(text.len()));
                // What looks like an average may also be the end of a name.
                eraser.name(text);
                let is_average = |rest: &str| rest.strip_suffix(')').is_some_and(|it| it.parse::<i32>().is_ok());
                let name = text.rsplit_once(" (").filter(|(_, rest)| is_average(rest)).map(|(name, _)| name.len());
                let average = text.split_off(name.unwrap_or(text.len()));
                eraser.name(text);
                text.extend([average, games]);
            }
            _ => {}
        }
    }
}
