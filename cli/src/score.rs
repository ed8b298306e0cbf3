//! `boliche score`: scores games without a server.

mod typed;

use std::{
    env,
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, anyhow, bail};
use boliche_proto::scoring::v1::Scorecard;
use boliche_scoring::{Game, Rules};
use boliche_text::Lines;

use crate::lang::Lang;

const MAX_LINE_BYTES: usize = 1024;

const EXAMPLES: &str = "\
Examples:
  boliche score 1 9 2 8
  boliche score \"X 7/ 9-\"
  boliche score --marks 81 72
  boliche score --file games.txt --json";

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
    /// Score each line of a file, or of standard input for -
    #[arg(long, conflicts_with = "game")]
    file: Option<PathBuf>,
    /// Read plain numbers as marks, so that 81 72 is two frames
    #[arg(long)]
    marks: bool,
    /// How the game is bowled and scored
    #[arg(long, value_enum, default_value_t)]
    discipline: Discipline,
    /// Score this many pins or more at a fresh rack as a strike: 7, 8 or 9
    #[arg(long, value_name = "PINS", value_parser = clap::value_parser!(u8).range(7..=9))]
    no_tap: Option<u8>,
    /// Print each scorecard as a line of JSON, as the API gives it
    #[arg(long)]
    json: bool,
    /// The language of the score line
    #[arg(long, value_enum, default_value_t)]
    lang: Lang,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Discipline {
    #[default]
    TenPin,
    CurrentFrame,
    Candlepin,
    Duckpin,
}

/// Marks may start with a hyphen, as in `-8 X`, but a mistyped option has letters that no mark has.
fn not_an_option(word: &str) -> Result<String, &'static str> {
    let is_option = word.starts_with('-') && word.contains(|c: char| c.is_ascii_lowercase() && !"xfgs".contains(c));
    if is_option { Err("there is no such option") } else { Ok(word.to_owned()) }
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rules = args.rules()?;
    match &args.file {
        Some(path) if path.as_os_str() == "-" => score_lines(&args, rules, "stdin", io::stdin()),
        Some(path) => {
            let name = path.display().to_string();
            score_lines(&args, rules, &name, File::open(path).with_context(|| format!("cannot read {name}"))?)
        }
        None => {
            let game = typed::game(rules, &args.words()?, args.marks)?;
            args.print(&mut io::stdout().lock(), &game)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn score_lines(args: &Args, rules: Rules, name: &str, input: impl Read + Send) -> anyhow::Result<ExitCode> {
    let unreadable = || format!("cannot read {name}");
    let mut lines = Lines::new(input, MAX_LINE_BYTES).with_context(unreadable)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut exit, mut empty) = (ExitCode::SUCCESS, true);
    while let Some(line) = lines.read().with_context(unreadable)? {
        let line = line.map_err(|_| anyhow!("the line is longer than {MAX_LINE_BYTES} bytes; give one game a line"));
        if !line.as_ref().is_ok_and(|line| typed::is_blank(line)) {
            empty = false;
            match line.and_then(|line| typed::game(rules, &line, args.marks)) {
                Ok(game) => args.print(&mut out, &game)?,
                Err(error) => {
                    exit = ExitCode::FAILURE;
                    out.flush()?;
                    writeln!(io::stderr(), "error: {name}:{}: {error}", lines.number()).ok();
                }
            }
        }
        // Whoever feeds one line at a time sees each score at once.
        if !lines.buffered().iter().any(|byte| matches!(byte, b'\n' | b'\r')) {
            out.flush()?;
        }
    }
    out.flush()?;
    if empty {
        writeln!(io::stderr(), "warning: {name} has no games").ok();
    }
    Ok(exit)
}

impl Args {
    fn rules(&self) -> Result<Rules, boliche_scoring::Error> {
        let plain = Rules::new(match self.discipline {
            Discipline::TenPin => boliche_scoring::Discipline::TenPin,
            Discipline::CurrentFrame => boliche_scoring::Discipline::CurrentFrame,
            Discipline::Candlepin => boliche_scoring::Discipline::Candlepin,
            Discipline::Duckpin => boliche_scoring::Discipline::Duckpin,
        });
        self.no_tap.map_or(Ok(plain), |pins| plain.with_no_tap(pins))
    }

    /// The game on the command line, as one text.
    fn words(&self) -> anyhow::Result<String> {
        let words: Vec<_> = self.game.iter().chain(&self.more).map(String::as_str).collect();
        // Among unquoted marks, a frame of two misses would vanish as the end of the options.
        if (1..=words.len()).contains(&env::args_os().skip_while(|arg| arg != "--").count()) {
            bail!("a bare -- is not read as a frame; put the whole game in quotes");
        }
        Ok(words.join(" "))
    }

    fn print(&self, out: &mut impl Write, game: &Game) -> anyhow::Result<()> {
        if self.json {
            writeln!(out, "{}", boliche_runtime::to_json(&Scorecard::from(game))?)?;
        } else {
            writeln!(out, "{} -> {} {}", game.text(), game.total(), self.lang.points())?;
        }
        Ok(())
    }
}
