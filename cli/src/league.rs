//! `boliche league`: the standings of a league's files, with no server.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, anyhow, ensure};
use boliche_proto::league::v1::{self as pb, Results, Season, Standing};
use boliche_runtime::MAX_MESSAGE_BYTES;
use tonic::Status;
use unicode_width::UnicodeWidthStr;

use crate::lang::Lang;

/// Print a league's standings, from its roster and scores
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boliche league examples/league/*.csv
  boliche league roster.xlsx scores.xlsx --rule 'team size=2' --rule games=2 --week 5 --bowlers")]
pub(crate) struct Args {
    /// CSV, TSV or xlsx files of rules, rosters and scores, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A rule, named as in a file of rules, which it overrides
    #[arg(long, value_name = "NAME=VALUE")]
    rule: Vec<String>,

    /// Leave out all that comes after this week
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=999))]
    week: Option<i32>,

    /// Also list the bowlers
    #[arg(long)]
    bowlers: bool,

    /// Print the results as ScoreSeason's JSON, without the matches
    #[arg(long, conflicts_with = "bowlers")]
    json: bool,

    /// The language of the headings
    #[arg(long, default_value = "pt")]
    lang: Lang,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let refused = |status: Status| anyhow!("{}", status.message());
    let (season, report) = boliche_league::read_files(args.read()?).map_err(refused)?;
    for (level, remarks) in [("warning", &report.warnings), ("error", &report.errors)] {
        for pb::Remark { file, row, message, .. } in remarks {
            writeln!(io::stderr(), "{level}: {file}{}{row}: {message}", if row.is_empty() { "" } else { ":" })?;
        }
    }
    if !report.errors.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    let view =
        pb::View { as_of_week: args.week.unwrap_or(0), detail: pb::Detail::Standings.into(), ..Default::default() };
    let request = pb::ScoreSeasonRequest { season: Some(season.clone()), view: Some(view) };
    let results = boliche_league::score_season(request).map_err(refused)?;
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", boliche_runtime::to_json(&results)?)?;
    } else {
        args.print(&mut out, &season, &results)?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn read(&self) -> anyhow::Result<Vec<pb::File>> {
        let read = |path: &PathBuf| {
            let (name, mut content) = (path.display().to_string(), Vec::new());
            let size =
                File::open(path).and_then(|file| file.take(MAX_MESSAGE_BYTES as u64 + 1).read_to_end(&mut content));
            ensure!(
                size.with_context(|| format!("cannot read {name:?}"))? <= MAX_MESSAGE_BYTES,
                "{name:?} is over 4 MiB"
            );
            Ok(pb::File { name, content })
        };
        let rules = String::from_iter(self.rule.iter().map(|rule| format!("{}\n", rule.replacen('=', "\t", 1))));
        let rules = (!rules.is_empty())
            .then(|| pb::File { name: "--rule".into(), content: format!("Rule\tValue\n{rules}").into() });
        self.files.iter().map(read).chain(rules.map(Ok)).collect()
    }

    fn print(&self, out: &mut impl Write, season: &Season, results: &Results) -> io::Result<()> {
        let pick = |english, portuguese| if matches!(self.lang, Lang::En) { english } else { portuguese };
        let team = |number| {
            let name = season.teams.iter().find(|team| team.number == number).map_or("", |team| &team.name);
            format!("{number} {name}").trim_end().to_owned()
        };
        let standings = |rows: &[Standing]| {
            Vec::from_iter(rows.iter().map(|row| {
                let points = [row.points_won, row.points_lost, row.points_unearned].map(|points| points.to_string());
                let pins =
                    [row.average, row.handicap, row.scratch_pins, row.handicap_pins].map(|pins| pins.to_string());
                [&[row.place.to_string(), team(row.team)][..], &points, &[format!("{:.1}", row.percentage)], &pins]
                    .concat()
            }))
        };
        let header = pick(
            "#,Team,Won,Lost,Unearned,%,Avg,Hcp,Pins,With hcp",
            "#,Equipe,Ganhos,Perdidos,Não obtidos,%,Média,Hcp,Pinos,Com hcp",
        );
        writeln!(out, "{} {}", pick("After week", "Após a semana"), results.week)?;
        table(out, header, standings(&results.standings))?;
        for (number, part) in (1..).zip(&results.parts) {
            writeln!(out, "\n{} {number}", pick("Part", "Turno"))?;
            table(out, header, standings(&part.standings))?;
        }
        if self.bowlers {
            let rows = season.bowlers.iter().zip(&results.bowlers).map(|(bowler, it)| {
                let figures = [it.average, it.handicap, it.pins, it.games, it.high_game, it.high_series];
                [&[bowler.team.to_string(), bowler.name.clone()][..], &figures.map(|figure| figure.to_string())]
                    .concat()
            });
            let header = pick(
                "Team,Bowler,Avg,Hcp,Pins,Games,High game,High series",
                "Equipe,Jogador,Média,Hcp,Pinos,Jogos,Maior jogo,Maior série",
            );
            writeln!(out)?;
            table(out, header, rows.collect())?;
        }
        Ok(())
    }
}

/// The second column is a name, and the others are numbers.
fn table(out: &mut impl Write, header: &str, mut rows: Vec<Vec<String>>) -> io::Result<()> {
    rows.insert(0, header.split(',').map(str::to_owned).collect());
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..header.split(',').count()).map(width));
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column == 1 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        writeln!(out, "{}", Vec::from_iter(cells).join("  "))
    })
}
