//! `boliche replay`: plays a board game from its two files.

mod output;
mod progress;
mod summary;

use std::{
    fmt,
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, bail, ensure};
use boliche_board_game::{Input, Replay};
use boliche_proto::boardgame::v1::{self as pb, ReplayGameResponse};

use self::progress::Progress;

/// Replay a board game from tabuleiro.txt and jogadas.txt, and write estatistica.txt
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boliche replay examples/board-game --trace --output -")]
pub(crate) struct Args {
    /// The folder that holds the files [default: the current one]
    dir: Option<PathBuf>,
    /// Read the board from this file, in place of DIR/tabuleiro.txt
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Read the moves from this file, in place of DIR/jogadas.txt
    #[arg(long, value_name = "FILE")]
    plays: Option<PathBuf>,
    /// Write the report to this file, in place of DIR/estatistica.txt; "-" prints it and writes no file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What happens to rent that a player cannot afford
    #[arg(long, value_name = "RULE", default_value = "debt")]
    bankruptcy: Bankruptcy,
    /// Write whole amounts without ".00"
    #[arg(long)]
    drop_zero_cents: bool,
    /// Print the report, the statistics and the warnings as JSON
    #[arg(long)]
    json: bool,
    /// Print what each move did; with --json or "--output -", on standard error
    #[arg(long)]
    trace: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Bankruptcy {
    /// It is paid in full, and the cash goes below 0
    Debt,
    /// No money moves, and the player is out all the same
    Forfeit,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(file) = args.dir.as_ref().filter(|dir| dir.is_file()) {
        bail!("{} is a file; give its folder, or name the files with --board and --plays", shown(file));
    }
    let path = |given: &Option<PathBuf>, name| given.clone().unwrap_or(args.dir.clone().unwrap_or_default().join(name));
    let (board, plays) = (path(&args.board, "tabuleiro.txt"), path(&args.plays, "jogadas.txt"));
    let output = Some(path(&args.output, "estatistica.txt")).filter(|output| output != Path::new("-"));
    if let Some(output) = &output {
        output::check_apart(output, [&board, &plays])?;
    }

    // A trace that cannot be written, as under `| head`, must not cost the report.
    let stdout_is_data = args.json || output.is_none();
    let mut sink =
        BufWriter::<Box<dyn Write>>::new(if stdout_is_data { Box::new(io::stderr()) } else { Box::new(io::stdout()) });
    let mut traced = Ok(());
    let replayed = replay(&args, &board, &plays, &mut |line| {
        if traced.is_ok() {
            traced = writeln!(sink, "{line}");
        }
    })?;
    let traced = traced.and_then(|()| sink.flush());

    for warning in &replayed.warnings {
        writeln!(io::stderr(), "warning: {warning}").ok();
    }
    if let Some(output) = &output {
        output::replace(output, &replayed.report).with_context(|| format!("cannot write {}", shown(output)))?;
    }
    let text = match &output {
        _ if args.json => boliche_runtime::to_json(&replayed)? + "\n",
        None => replayed.report,
        Some(output) => {
            let summary = summary::render(&replayed.statistics.unwrap_or_default(), args.drop_zero_cents);
            format!("{summary}Wrote {}\n", shown(output))
        }
    };
    io::stdout().write_all(text.as_bytes())?;
    traced?;
    Ok(ExitCode::SUCCESS)
}

fn replay(
    args: &Args,
    board: &Path,
    plays: &Path,
    trace: &mut dyn FnMut(fmt::Arguments),
) -> anyhow::Result<ReplayGameResponse> {
    let mut replay = Replay::default();
    replay.bankruptcy = match args.bankruptcy {
        Bankruptcy::Debt => pb::Bankruptcy::Debt,
        Bankruptcy::Forfeit => pb::Bankruptcy::Forfeit,
    };
    replay.drop_zero_cents = args.drop_zero_cents;
    replay.trace = if args.trace { Some(trace) } else { None };
    let (board_file, plays_file) = (open(board)?, Progress::new(open(plays)?, !args.trace));
    Ok(replay.run(Input::new(&shown(board), board_file), Input::new(&shown(plays), plays_file))?)
}

fn open(path: &Path) -> anyhow::Result<File> {
    ensure!(!path.is_dir(), "{} is a folder; expected a file", shown(path));
    File::open(path).with_context(|| format!("cannot read {}", shown(path)))
}

/// A path with no control characters for the terminal to obey.
fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "\u{FFFD}")
}
