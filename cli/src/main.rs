//! The `boliche` command.

mod client;
mod health;
mod key;
mod lang;
mod league;
mod metrics;
mod play;
mod replay;
mod score;
mod sensor;
mod serve;
mod services;
mod storage;
mod token;
mod upkeep;
mod zone;

use std::{
    io::{self, Write},
    process::ExitCode,
    time::Duration,
};

use clap::{CommandFactory, Parser};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs a bowling venue: scoring, lanes, the front desk, leagues and a board game.
#[derive(Parser)]
#[command(name = "boliche", version, after_help = "Example:\n  boliche serve --demo")]
enum Command {
    Serve(serve::Args),
    /// Score a game, from pin counts or marks
    Score(score::Args),
    Play(play::Args),
    Sensor(sensor::Args),
    Replay(replay::Args),
    League(league::Args),
    Key(key::Args),
    Health(health::Args),
    Backup(upkeep::BackupArgs),
    Restore(upkeep::RestoreArgs),
    Check(upkeep::CheckArgs),
    Copy(upkeep::CopyArgs),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  boliche completions bash > ~/.local/share/bash-completion/completions/boliche")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Serve(args) => block_on_threads(serve::threads(&args), serve::run(args)),
        Command::Score(args) => score::run(args),
        Command::Play(args) => block_on(play::run(args)),
        Command::Sensor(args) => block_on(sensor::run(args)),
        Command::Replay(args) => replay::run(args),
        Command::League(args) => league::run(args),
        Command::Key(args) => key::run(args),
        Command::Health(args) => block_on(health::run(args)),
        Command::Backup(args) => block_on(upkeep::backup(args)),
        Command::Restore(args) => block_on(upkeep::restore(args)),
        Command::Check(args) => block_on(upkeep::check(args)),
        Command::Copy(args) => block_on(upkeep::copy(args)),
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

fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<ExitCode> {
    block_on_threads(None, command)
}

/// `None` leaves their number to tokio.
fn block_on_threads(
    threads: Option<usize>,
    command: impl Future<Output = anyhow::Result<()>>,
) -> anyhow::Result<ExitCode> {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    if let Some(threads) = threads {
        builder.worker_threads(threads);
    }
    let runtime = builder.enable_all().build()?;
    let outcome = runtime.block_on(command);
    // A name that is slow to resolve must not hold up the exit.
    runtime.shutdown_timeout(Duration::from_millis(200));
    outcome.map(|()| ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "boliche", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
