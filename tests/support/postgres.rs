//! A PostgreSQL server of the test's own, on a free loopback port.

use std::{
    fs,
    os::unix::{fs::MetadataExt, process::CommandExt},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

use super::{free_port, run_with};

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

/// Stopped when dropped.
pub(crate) struct Postgres {
    pub(crate) url: String,
    port: u16,
    folder: TempDir,
}

impl Postgres {
    pub(crate) fn new() -> Self {
        let (port, folder) = (free_port(), tempfile::tempdir().unwrap());
        if folder.path().metadata().unwrap().uid() == 0 {
            std::os::unix::fs::chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let postgres = Self { url: format!("postgres://boliche@127.0.0.1:{port}/postgres"), port, folder };
        postgres.run("initdb", &["--username=boliche", "--auth=trust", "--no-sync", "--no-locale", "--encoding=UTF8"]);
        postgres.start();
        postgres
    }

    pub(crate) fn start(&self) {
        let options = format!("-p {} -c listen_addresses=127.0.0.1 -c unix_socket_directories=", self.port);
        self.run("pg_ctl", &["start", "--wait", "--log=log", "-o", &options]);
    }

    /// Stops it as a crash would.
    pub(crate) fn stop(&self) {
        self.run("pg_ctl", &["stop", "--wait", "--mode=immediate"]);
    }

    fn run(&self, program: &str, args: &[&str]) {
        let ran = run_with(self.command(program).args(args), "");
        assert_eq!(ran.code, Some(0), "{ran:?}");
    }

    fn command(&self, program: &str) -> Command {
        let (folder, mut command) = (self.folder.path(), Command::new(find(program)));
        command.current_dir(folder).env("PGDATA", folder.join("data"));
        if folder.metadata().unwrap().uid() == NOBODY {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

/// Debian keeps the server's programs off the PATH.
fn find(program: &str) -> PathBuf {
    let versions = fs::read_dir(Path::new("/usr/lib/postgresql")).into_iter().flatten().flatten();
    let installed = versions.map(|version| version.path().join("bin").join(program)).filter(|path| path.exists());
    installed.max().unwrap_or_else(|| program.into())
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.command("pg_ctl").args(["stop", "--wait", "--mode=immediate"]).output().ok();
    }
}
