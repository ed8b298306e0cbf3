//! `boliche score`: scores games without a server.

mod print;
mod tally;

use std::{
    env,
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, bail};
use boliche_scoring::Discipline;
use boliche_sheets::{Entry, Options, Sheets};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::{print::Printer, tally::Tally};
use crate::lang::Lang;

const DISCIPLINES: [(&str, Discipline); 5] = [
    ("ten-pin", Discipline::TenPin),
    ("current-frame", Discipline::CurrentFrame),
    ("candlepin", Discipline::Candlepin),
    ("duckpin", Discipline::Duckpin),
    ("five-pin", Discipline::FivePin),
];

const EXAMPLES: &str = "\
Examples:
  boliche score 1 9 2 8
  boliche score \"X 7/ 9-\"
  boliche score --marks 81 72
  boliche score --file games.txt --json
  boliche score --file league.xlsx --statistics";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The pins that each ball knocked down, or the marks of a score sheet
    // Apart from `more`, since a list that took any hyphen would also take the options after it.
    #[arg(required_unless_present = "file", allow_hyphen_values = true, value_parser = not_an_option)]
    game: Option<String>,
    /// The rest of the game, if it is not in quotes
    #[arg(allow_negative_numbers = true)]
    more: Vec<String>,
    /// Score each row of a text, CSV, TSV or xlsx file, or of standard input for -
    #[arg(long, conflicts_with = "game")]
    file: Option<PathBuf>,
    /// Read plain numbers as marks, so that 81 72 is two frames
    #[arg(long)]
    marks: bool,
    /// How the game is bowled and scored, unless a sheet's discipline column says
    #[arg(long, default_value = "ten-pin", value_parser = discipline_parser())]
    discipline: Discipline,
    /// Score this many pins or more at a fresh rack as a strike: 7, 8 or 9
    #[arg(long, value_name = "PINS", value_parser = clap::value_parser!(u8).range(7..=9))]
    no_tap: Option<u8>,
    /// After the games, sum up each bowler's strikes, spares, splits and open frames
    #[arg(long)]
    statistics: bool,
    /// Print each scorecard as a line of JSON, as the API gives it
    #[arg(long)]
    json: bool,
    /// The language of the score line
    #[arg(long, value_enum, default_value_t)]
    lang: Lang,
}

fn discipline_parser() -> impl TypedValueParser<Value = Discipline> {
    let named = |name: String| DISCIPLINES.into_iter().find(|(each, _)| *each == name).unwrap_or_default().1;
    PossibleValuesParser::new(DISCIPLINES.map(|(name, _)| name)).map(named)
}

fn discipline_name(discipline: Discipline) -> &'static str {
    DISCIPLINES.into_iter().find(|(_, each)| *each == discipline).unwrap_or_default().0
}

/// Marks may start with a hyphen, as in `-8 X`, but a mistyped option has letters that no mark has.
fn not_an_option(word: &str) -> Result<String, &'static str> {
    let is_option = word.starts_with('-') && word.contains(|c: char| c.is_ascii_lowercase() && !"xfgs".contains(c));
    if is_option { Err("there is no such option") } else { Ok(word.to_owned()) }
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let options = Options { discipline: args.discipline, no_tap: args.no_tap, marks: args.marks };
    options.rules().map_err(anyhow::Error::msg)?;
    let out = BufWriter::new(io::stdout().lock());
    let mut printer = Printer { out, json: args.json, statistics: args.statistics, lang: args.lang };
    let mut tally = Tally::default();
    let exit = match &args.file {
        Some(path) if path.as_os_str() == "-" => score_file("stdin", io::stdin(), options, &mut printer, &mut tally)?,
        Some(path) => {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            score_file(&name, file, options, &mut printer, &mut tally)?
        }
        None => {
            let game = options.game(&args.words()?).map_err(anyhow::Error::msg)?;
            printer.game(&game, &[])?;
            // One scorecard in JSON already holds its statistics.
            if args.statistics && !args.json {
                tally.add("", &game)?;
            }
            ExitCode::SUCCESS
        }
    };
    let shows_discipline = tally.has_several_disciplines();
    tally.bowlers.iter().try_for_each(|bowler| printer.bowler(bowler, shows_discipline))?;
    printer.out.flush()?;
    Ok(exit)
}

fn score_file(
    name: &str,
    input: impl Read + Send,
    options: Options,
    printer: &mut Printer<impl Write>,
    tally: &mut Tally,
) -> anyhow::Result<ExitCode> {
    let unreadable = || format!("cannot read {name}");
    let mut sheets = Sheets::open(input, options).with_context(unreadable)?;
    let (mut exit, mut empty) = (ExitCode::SUCCESS, true);
    while let Some(entries) = sheets.read().with_context(unreadable)? {
        for entry in entries {
            empty = false;
            let (kind, place, message) = match entry {
                Entry::Game(scored) => {
                    printer.game(&scored.game, &scored.labels)?;
                    if printer.statistics {
                        tally.add(&scored.bowler, &scored.game)?;
                    }
                    continue;
                }
                Entry::Warning(place, message) => ("warning", place, message),
                Entry::Error(place, message) => {
                    exit = ExitCode::FAILURE;
                    ("error", place, message)
                }
            };
            printer.out.flush()?;
            writeln!(io::stderr(), "{kind}: {name}:{place}: {message}").ok();
        }
        // Whoever feeds one line at a time sees each score at once.
        if sheets.may_wait() {
            printer.out.flush()?;
        }
    }
    if empty {
        writeln!(io::stderr(), "warning: {name} has no games").ok();
    }
    Ok(exit)
}

impl Args {
    /// The game on the command line, as one text.
    fn words(&self) -> anyhow::Result<String> {
        let words: Vec<_> = self.game.iter().chain(&self.more).map(String::as_str).collect();
        // Among unquoted marks, a frame of two misses would vanish as the end of the options.
        if (1..=words.len()).contains(&env::args_os().skip_while(|arg| arg != "--").count()) {
            bail!("a bare -- is not read as a frame; put the whole game in quotes");
        }
        Ok(words.join(" "))
    }
}
