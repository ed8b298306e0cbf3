//! `boliche backup` and `boliche copy`.

use std::{
    env,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::ensure;

#[derive(clap::Args)]
pub(crate) struct DataArgs {
    /// The folder of the venue's SQLite files
    #[arg(long, env = "BOLICHE_DATA", default_value = "./boliche-data", value_name = "DIR")]
    pub(crate) data: PathBuf,
}

/// Back up a venue's SQLite files, even while it runs
///
/// To restore, stop the venue and serve the backup's folder, or a copy of it, with --data.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boliche backup backups/monday")]
pub(crate) struct BackupArgs {
    /// A new folder for the backup
    #[arg(value_name = "TO_DIR")]
    to: PathBuf,

    #[command(flatten)]
    from: DataArgs,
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
    // The folder may still hold the files that were copied from, and a backup of those would only look like one.
    ensure!(
        env::var_os("BOLICHE_DATABASE_URL").is_none(),
        "BOLICHE_DATABASE_URL is set, so this venue is on PostgreSQL; back it up with pg_dump"
    );
    for file in boliche_journal::backup(&args.from.data, &args.to).await? {
        writeln!(io::stdout(), "wrote {}", file.display())?;
    }
    Ok(())
}

pub(crate) async fn copy(args: CopyArgs) -> anyhow::Result<()> {
    for (kind, count) in boliche_journal::copy(&args.from.data, &args.database_url).await? {
        writeln!(io::stdout(), "{kind}s copied: {count}")?;
    }
    Ok(())
}
