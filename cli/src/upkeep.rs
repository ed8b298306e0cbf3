//! `boliche backup`, `restore`, `check` and `copy`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::ensure;
use boliche_journal::{
    Database, Storage,
    upkeep::{self, Report},
};

use crate::{
    services::journals,
    storage::{DataArgs, StorageArgs},
};

/// Back up a venue's SQLite files, even while it runs, and check the backup
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boliche backup backups/monday")]
pub(crate) struct BackupArgs {
    /// A new folder for the backup
    #[arg(value_name = "TO_DIR")]
    to: PathBuf,

    #[command(flatten)]
    from: DataArgs,
}

/// Check a backup, and put it in the place of a stopped venue's data
///
/// The data that was there is moved into a new folder within --data.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boliche restore backups/monday")]
pub(crate) struct RestoreArgs {
    /// The folder that `boliche backup` wrote
    #[arg(value_name = "FROM_DIR")]
    from: PathBuf,

    #[command(flatten)]
    to: DataArgs,

    /// Restore it even if some of its records are damaged
    #[arg(long)]
    accept_damage: bool,
}

/// Verify every checksum of a venue's data, even while it runs, and exit 1 if anything is wrong
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boliche check --data boliche-data")]
pub(crate) struct CheckArgs {
    #[command(flatten)]
    storage: StorageArgs,

    /// Rebuild whatever is derived from the events and is wrong; a venue on SQLite must be stopped
    #[arg(long)]
    repair: bool,

    /// Also mark the records that are damaged now as known, so that later checks and backups fail only for new damage
    #[arg(long, requires = "repair")]
    accept_damage: bool,
}

/// Copy a stopped venue from SQLite into an empty PostgreSQL database
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boliche copy --database-url postgres://boliche@localhost/boliche")]
pub(crate) struct CopyArgs {
    /// The database to copy into
    #[arg(long, env = "BOLICHE_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: String,

    #[command(flatten)]
    from: DataArgs,
}

pub(crate) async fn backup(args: BackupArgs) -> anyhow::Result<()> {
    let reports = upkeep::backup(&args.from.storage(), &args.to, &journals()).await?;
    print_findings(&reports);
    reports.iter().for_each(|report| say(format!("wrote {}", report.subject)));
    ensure!(
        reports.iter().all(|report| report.damaged + report.derived == 0),
        "the backup is written, but has the venue's damage in it; keep your older backups, and run `boliche check`"
    );
    Ok(())
}

pub(crate) async fn restore(args: RestoreArgs) -> anyhow::Result<()> {
    let (storage, journals) = (args.to.storage(), journals());
    let restore = upkeep::restore(&args.from, &storage, &journals, args.accept_damage).await?;
    print_findings(&restore.reports);
    ensure!(
        restore.reports.iter().all(|report| report.damaged == 0),
        "the backup has damaged records, so nothing was restored; use an older one, or give --accept-damage"
    );
    let counts = Vec::from_iter(restore.reports.iter().map(|it| format!("{}s restored: {}", it.journal, it.records)));
    let former =
        restore.replace_data()?.map(|former| format!("the data that was there is now in {}", former.display()));
    counts.into_iter().chain(former).for_each(say);
    Ok(())
}

pub(crate) async fn check(CheckArgs { storage, repair, accept_damage }: CheckArgs) -> anyhow::Result<()> {
    let (storage, journals) = (storage.storage(), journals());
    let reports = if repair {
        upkeep::repair(&storage, &journals, accept_damage).await?
    } else {
        upkeep::check(&storage, &journals).await?
    };
    print_findings(&reports);
    reports.iter().for_each(|it| say(format!("{}s checked: {}, damaged: {}", it.journal, it.records, it.damaged)));
    ensure!(
        repair || reports.iter().all(|report| report.derived == 0),
        "some of what is derived from the events is wrong; --repair rebuilds it"
    );
    ensure!(
        reports.iter().all(|report| report.damaged == 0),
        "some records are damaged; restore a backup, or do without them by --repair --accept-damage"
    );
    Ok(())
}

pub(crate) async fn copy(args: CopyArgs) -> anyhow::Result<()> {
    let target = Storage::new(Database::Postgres(args.database_url));
    let reports = upkeep::copy(&args.from.data, &target, &journals()).await?;
    print_findings(&reports);
    reports.iter().for_each(|report| say(format!("{}s copied: {}", report.journal, report.records)));
    Ok(())
}

/// Here and below, a closed pipe must change neither what is done nor the exit code.
fn say(line: String) {
    writeln!(io::stdout(), "{line}").ok();
}

fn print_findings(reports: &[Report]) {
    for Report { subject, findings, more, .. } in reports {
        for finding in findings.iter().chain(&(*more > 0).then(|| format!("and {more} more"))) {
            writeln!(io::stderr(), "{subject}: {finding}").ok();
        }
    }
}
