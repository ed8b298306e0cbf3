//! A PostgreSQL server of the test's own, on a free loopback port.

use std::{
    fs::{self, File},
    io::Write,
    os::unix::{fs::MetadataExt, process::CommandExt},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

use super::{Proxy, free_port, run_with};

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

/// Stopped when dropped.
pub(crate) struct Postgres {
    pub(crate) url: String,
    /// Such as `127.0.0.1:20123`.
    pub(crate) address: String,
    pub(crate) port: u16,
    folder: TempDir,
}

impl Postgres {
    pub(crate) fn new() -> Self {
        let postgres = Self::prepare();
        postgres.start();
        postgres
    }

    /// One that `start` will start.
    pub(crate) fn prepare() -> Self {
        let postgres = Self::without_data();
        postgres.run("initdb", &["--username=boliche", "--auth=trust", "--no-sync", "--no-locale", "--encoding=UTF8"]);
        postgres
    }

    /// A running server that follows this one, and takes only reads.
    pub(crate) fn standby(&self) -> Self {
        let standby = Self::without_data();
        let copy = ["--dbname", &self.url, "--pgdata=data", "--write-recovery-conf", "--checkpoint=fast", "--no-sync"];
        standby.run("pg_basebackup", &copy);
        standby.start();
        standby
    }

    fn without_data() -> Self {
        let (port, folder) = (free_port(), tempfile::tempdir().unwrap());
        if folder.path().metadata().unwrap().uid() == 0 {
            std::os::unix::fs::chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let address = format!("127.0.0.1:{port}");
        Self { url: Self::url_at(&address), address, port, folder }
    }

    /// The URL by way of a proxy, a pooler or a list of hosts.
    pub(crate) fn url_at(address: &str) -> String {
        format!("postgres://boliche@{address}/postgres")
    }

    pub(crate) fn proxy(&self) -> Proxy {
        Proxy::to(&self.address)
    }

    /// Where its programs run. It holds the server's Unix socket, and its files under `data`.
    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Adds lines to `postgresql.conf`, which count from the next start.
    pub(crate) fn configure(&self, lines: &str) {
        let mut file = File::options().append(true).open(self.folder().join("data/postgresql.conf")).unwrap();
        writeln!(file, "{lines}").unwrap();
    }

    pub(crate) fn start(&self) {
        let options = format!("-p {} -h 127.0.0.1 -k '{}'", self.port, self.folder().display());
        self.run("pg_ctl", &["start", "--wait", "--log=log", "-o", &options]);
    }

    /// Stops it as a crash would.
    pub(crate) fn stop(&self) {
        self.run("pg_ctl", &["stop", "--wait", "--mode=immediate"]);
    }

    pub(crate) fn stop_cleanly(&self) {
        self.run("pg_ctl", &["stop", "--wait", "--mode=fast"]);
    }

    /// A line for each row, with `|` between its columns.
    pub(crate) fn sql(&self, sql: &str) -> Vec<String> {
        let rows = self.run("psql", &["--no-psqlrc", "--tuples-only", "--no-align", "--command", sql, &self.url]);
        rows.lines().map(str::to_owned).collect()
    }

    /// Runs a program that must succeed, and gives its output.
    pub(crate) fn run(&self, program: &str, args: &[&str]) -> String {
        let ran = run_with(self.command(program).args(args), "");
        assert_eq!(ran.code, Some(0), "{ran:?}");
        ran.stdout
    }

    /// A program that runs in the server's folder, as the server's user.
    pub(crate) fn command(&self, program: &str) -> Command {
        let (folder, mut command) = (self.folder(), Command::new(find(program)));
        command.current_dir(folder).env("PGDATA", folder.join("data"));
        if folder.metadata().unwrap().uid() == NOBODY {
            command.uid(NOBODY).gid(NOBODY).env("HOME", folder);
        }
        command
    }
}

/// Debian keeps the server's programs off the PATH, and PgBouncer off that of ordinary users.
fn find(program: &str) -> PathBuf {
    let versions = fs::read_dir(Path::new("/usr/lib/postgresql")).into_iter().flatten().flatten();
    let folders = versions.map(|version| version.path().join("bin")).chain(["/usr/sbin".into()]);
    folders.map(|folder| folder.join(program)).filter(|path| path.exists()).max().unwrap_or_else(|| program.into())
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.command("pg_ctl").args(["stop", "--wait", "--mode=immediate"]).output().ok();
    }
}
