//! Reads requests into the rules' types. The rules then check what the values mean.

use std::sync::Arc;

use boliche_journal_grpc::parse_date;
use boliche_proto::league::v1 as api;
use boliche_runtime::check_text;
use jiff::civil::Date;
use tonic::Status;

use super::enums;
use crate::{
    files::{File, Import, MAX_FILES},
    rules::{
        Bowler, Fault, Handicap, Line, Match, Plan, PointSystem, Points, Relief, Rules, Score, Season, Side, Team, Week,
    },
};

const MAX_FILE_NAME_CHARS: usize = 255;

/// Reads a field that must be there.
pub(crate) fn required<M, T>(
    field: &str,
    message: Option<M>,
    read: impl Fn(M) -> Result<T, Fault>,
) -> Result<T, Fault> {
    read(message.ok_or_else(|| Fault::new(field, "MISSING_FIELD", "is required"))?).map_err(|fault| fault.within(field))
}

fn each<M, T>(field: &str, messages: Vec<M>, read: impl Fn(M) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
    let read = |(index, message)| read(message).map_err(|fault| fault.within(format_args!("{field}[{index}]")));
    messages.into_iter().enumerate().map(read).collect()
}

/// Checked, and in order.
pub(crate) fn season(season: Option<api::Season>) -> Result<Season, Fault> {
    required("season", season, |season| {
        Season::check_size(season.teams.len(), season.bowlers.len(), season.weeks.len())?;
        let read = Season {
            name: season.name.trim().to_owned(),
            rules: rules(season.rules.unwrap_or_default()).map_err(|fault| fault.within("rules"))?,
            teams: season.teams.into_iter().map(team).collect(),
            bowlers: season.bowlers.into_iter().map(bowler).collect(),
            weeks: each("weeks", season.weeks, |each| week(each).map(Arc::new))?,
            ..Season::default()
        };
        read.checked()
    })
}

pub(crate) fn rules(rules: api::Rules) -> Result<Rules, Fault> {
    let (usual, handicap, points) =
        (Rules::default(), rules.handicap.unwrap_or_default(), rules.points.unwrap_or_default());
    let offer = |field: &str, given: Option<f64>, usual| {
        let fault = || Fault::new(field, "INVALID_RULE", format!("must be {}", Points::RANGE)).within("points");
        given.map_or(Some(usual), Points::new).ok_or_else(fault)
    };
    let unknown = || Fault::new("discipline", "UNKNOWN_DISCIPLINE", "is not one that this server knows");
    Ok(Rules {
        discipline: enums::discipline(rules.discipline).ok_or_else(unknown)?,
        team_size: rules.team_size.unwrap_or(usual.team_size),
        games: rules.games.unwrap_or(usual.games),
        handicap: Handicap {
            base: handicap.base.unwrap_or(usual.handicap.base),
            percent: handicap.percent.unwrap_or(usual.handicap.percent),
            cap: handicap.cap,
            negative: handicap.negative,
            by_team: handicap.by_team,
        },
        entering_games: rules.entering_games.unwrap_or(usual.entering_games),
        absent_penalty: rules.absent_penalty.unwrap_or(usual.absent_penalty),
        vacancy_score: rules.vacancy_score.unwrap_or(usual.vacancy_score),
        forfeit_margin: rules.forfeit_margin.unwrap_or(usual.forfeit_margin),
        points: PointSystem {
            team_game: offer("team_game", points.team_game, usual.points.team_game)?,
            team_series: offer("team_series", points.team_series, usual.points.team_series)?,
            bowler_game: offer("bowler_game", points.bowler_game, usual.points.bowler_game)?,
            bowler_series: offer("bowler_series", points.bowler_series, usual.points.bowler_series)?,
        },
    })
}

pub(crate) fn team(team: api::Team) -> Team {
    Team { number: team.number, name: team.name.trim().to_owned() }
}

pub(crate) fn bowler(bowler: api::Bowler) -> Bowler {
    let api::Bowler { key, name, team, entering_average, carried_pins, carried_games, bowler_id, position } = bowler;
    let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(&key).to_owned();
    let entering_average = entering_average.filter(|&average| average != 0);
    Bowler { key, name, team, position, entering_average, carried_pins, carried_games, bowler_id }
}

pub(crate) fn week(week: api::Week) -> Result<Week, Fault> {
    let api::Week { number, position_round, starts_part, .. } = week;
    let (date, matches) = (date("date", &week.date)?, each("matches", week.matches, one_match)?);
    Ok(Week { number, date, position_round, starts_part, matches })
}

pub(crate) fn one_match(entered: api::Match) -> Result<Match, Fault> {
    let side =
        |side: api::Side| Ok(Side { team: side.team, forfeit: side.forfeit, lines: each("lines", side.lines, line)? });
    let (date, sides) = (date("date", &entered.date)?, each("sides", entered.sides, side)?);
    Ok(Match { lane: entered.lane, sides, postponed: entered.postponed, date })
}

fn line(line: api::Line) -> Result<Line, Fault> {
    let score = |score: api::Score| match api::ScoreKind::try_from(score.kind) {
        Ok(api::ScoreKind::Unspecified | api::ScoreKind::Bowled) => Ok(Score::Bowled(score.pins)),
        Ok(api::ScoreKind::Absent) => Ok(Score::Absent),
        Ok(api::ScoreKind::Partial) => Ok(Score::Partial(score.pins)),
        Err(_) => Err(Fault::new("kind", "IMPOSSIBLE_SCORE", "is not one that this server knows")),
    };
    let relief = line.relief.map(|api::Relief { place, first_game }| Relief { place, first_game });
    Ok(Line { bowler: line.bowler, typed_average: line.average, games: each("games", line.games, score)?, relief })
}

/// `None` if it is empty.
pub(crate) fn date(field: &str, text: &str) -> Result<Option<Date>, Fault> {
    let read = || parse_date(text).filter(|date| (1900..3000).contains(&date.year()));
    let fault = || Fault::new(field, "INVALID_DATE", "must be a real day, written as 2027-01-31");
    (!text.is_empty()).then(|| read().ok_or_else(fault)).transpose()
}

pub(crate) fn plan(asked: api::MakeScheduleRequest) -> Result<Plan, Fault> {
    let or = |given, usual| if given == 0 { usual } else { given };
    Ok(Plan {
        weeks: asked.weeks,
        first_lane: or(asked.first_lane, 1),
        first_date: date("first_date", &asked.first_date)?,
        days_apart: or(asked.days_apart, 7),
        skipped_dates: each("skipped_dates", asked.skipped_dates, |text| date("", &text))?
            .into_iter()
            .flatten()
            .collect(),
        position_rounds: asked.position_rounds,
        part_starts: asked.part_starts,
    })
}

pub(crate) fn import(files: Vec<api::File>, week: i32, bowler: String) -> Result<Import, Status> {
    required("files", files.first(), |_| Ok(()))?;
    Fault::unless_at_most("files", "TOO_MANY_FILES", files.len(), MAX_FILES)?;
    let week = Some(week).filter(|&week| week != 0);
    week.map(|week| Week::check_number("week", week)).transpose()?;
    let file = |(index, api::File { name, content })| {
        check_text(&format!("files[{index}].name"), "INVALID_NAME", &name, MAX_FILE_NAME_CHARS)?;
        Ok(File { name: if name.is_empty() { format!("files[{index}]") } else { name }, content })
    };
    let files = files.into_iter().enumerate().map(file).collect::<Result<_, Status>>()?;
    Ok(Import { files, week, bowler: Some(bowler).filter(|key| !key.is_empty()) })
}
