//! The `boliche` command.

mod lang;
mod replay;
mod score;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs a bowling venue: scoring, lanes and a board game.
#[derive(Parser)]
#[command(name = "boliche", version, after_help = "Example:\n  boliche serve --demo")]
enum Command {
    Replay(replay::Args),
    /// Score a game, from pin counts or marks
    Score(score::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  boliche completions bash > ~/.local/share/bash-completion/completions/boliche")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Replay(args) => replay::run(args),
        Command::Score(args) => score::run(args),
        Command::Completions { shell } => completions(shell),
    };
    outcome.unwrap_or_else(|error| {
        // A reader such as `head` that has seen enough is no failure.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        writeln!(io::stderr(), "error: {error:#}").ok();
        ExitCode::FAILURE
    })
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "boliche", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
