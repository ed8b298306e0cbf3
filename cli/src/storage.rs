//! The flags that say where a venue's data is.

use std::path::PathBuf;

use boliche_journal::{Database, Storage};
use boliche_runtime::telemetry::count_commit;

use crate::metrics::measure_journals;

#[derive(clap::Args)]
pub(crate) struct DataArgs {
    /// The folder of the venue's SQLite files
    #[arg(long, env = "BOLICHE_DATA", default_value = "./boliche-data", value_name = "DIR")]
    pub(crate) data: PathBuf,
}

#[derive(clap::Args)]
pub(crate) struct StorageArgs {
    #[command(flatten)]
    folder: DataArgs,

    /// A PostgreSQL database to use in place of --data, which replicas can share
    #[arg(long, env = "BOLICHE_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
}

impl DataArgs {
    /// The variable counts even where there is no flag for it. The folder may still hold the files that were copied
    /// into PostgreSQL, and a backup of those would only look like one.
    pub(crate) fn storage(self) -> Storage {
        let database_url = std::env::var_os("BOLICHE_DATABASE_URL").map(|url| url.to_string_lossy().into_owned());
        StorageArgs { folder: self, database_url }.storage()
    }
}

impl StorageArgs {
    pub(crate) fn storage(self) -> Storage {
        let database = self.database_url.map_or(Database::Sqlite(self.folder.data), Database::Postgres);
        let storage = Storage::new(database).on_commit(count_commit);
        measure_journals(storage.clone());
        storage
    }
}
