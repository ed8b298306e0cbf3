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

    /// Exit 0 even if the backup holds damage; it is written and the damage is named either way
    #[arg(long)]
    allow_damage: bool,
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
    allow_damage: bool,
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
    let Faults { damaged, derived } = print_faults(&reports, "")?;
    for report in &reports {
        writeln!(io::stdout(), "wrote {}", report.subject)?;
    }
    ensure!(
        damaged + derived == 0 || args.allow_damage,
        "the backup is written, but has the venue's damage in it; keep your older backups, and run `boliche check`"
    );
    Ok(())
}

pub(crate) async fn restore(args: RestoreArgs) -> anyhow::Result<()> {
    let (storage, journals) = (args.to.storage(), journals());
    let restore = upkeep::restore(&args.from, &storage, &journals).await?;
    ensure!(
        print_faults(&restore.reports, "rebuilt: ")?.damaged == 0 || args.allow_damage,
        "the backup has damaged records, so nothing was restored; use an older one, or give --allow-damage"
    );
    let counts = Vec::from_iter(restore.reports.iter().map(|report| (report.journal, report.records)));
    let former = restore.replace_data()?;
    for (journal, records) in counts {
        writeln!(io::stdout(), "{journal}s restored: {records}")?;
    }
    if let Some(former) = former {
        writeln!(io::stdout(), "the data that was there is now in {}", former.display())?;
    }
    Ok(())
}

pub(crate) async fn check(args: CheckArgs) -> anyhow::Result<()> {
    let (storage, journals) = (args.storage.storage(), journals());
    let reports = if args.repair {
        upkeep::repair(&storage, &journals).await?
    } else {
        upkeep::check(&storage, &journals).await?
    };
    let Faults { damaged, derived } = print_faults(&reports, if args.repair { "rebuilt: " } else { "" })?;
    for Report { journal, records, damaged, .. } in &reports {
        writeln!(io::stdout(), "{journal}s checked: {records}, damaged: {damaged}")?;
    }
    ensure!(derived == 0 || args.repair, "some of what is derived from the events is wrong; --repair rebuilds it");
    ensure!(damaged == 0, "some records are damaged; close those that are open, or restore a backup");
    Ok(())
}

pub(crate) async fn copy(args: CopyArgs) -> anyhow::Result<()> {
    let target = Storage::new(Database::Postgres(args.database_url));
    let reports = upkeep::copy(&args.from.data, &target, &journals()).await?;
    print_faults(&reports, "")?;
    for Report { journal, records, .. } in reports {
        writeln!(io::stdout(), "{journal}s copied: {records}")?;
    }
    Ok(())
}

struct Faults {
    damaged: u64,
    derived: u64,
}

/// Writes the findings to standard error, with `derived_mark` before each that is not in the events themselves.
fn print_faults(reports: &[Report], derived_mark: &str) -> io::Result<Faults> {
    let mut all = Faults { damaged: 0, derived: 0 };
    for Report { subject, damaged, derived, findings, .. } in reports {
        for finding in findings {
            writeln!(
                io::stderr(),
                "{subject}: {}{}",
                if finding.is_derived { derived_mark } else { "" },
                finding.text
            )?;
        }
        if let more @ 1.. = (damaged + derived).saturating_sub(findings.len() as u64) {
            writeln!(io::stderr(), "{subject}: and {more} more")?;
        }
        all = Faults { damaged: all.damaged + damaged, derived: all.derived + derived };
    }
    Ok(all)
}
