//! Runs the exporter, and reads its file.

use std::{
    fs::{self, File},
    process::{Child, Command},
};

use sqlx::{Connection, SqliteConnection, sqlite::SqliteConnectOptions};
use tempfile::TempDir;

use crate::support::{Server, eventually, free_port};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/export_games.py");

/// Session, game, name, frames, scratch and handicap.
pub(super) type Row = (String, i32, String, String, i32, i32);

/// One file, and the run that is writing it. Killed when dropped.
pub(super) struct Exporter {
    pub(super) token: &'static str,
    process: Option<Child>,
    pub(super) folder: TempDir,
}

impl Exporter {
    pub(super) fn new() -> Self {
        Self { token: "", process: None, folder: tempfile::tempdir().unwrap() }
    }

    /// Kills the run before, and starts another.
    pub(super) fn start(&mut self, server: &Server, options: &[&str]) {
        self.kill();
        let mut command = Command::new("python3");
        command.current_dir(&self.folder).args([SCRIPT, &server.url, "games.sqlite"]).args(options);
        // Nothing listens there, so an exporter that heeded it would never get through.
        command.env("http_proxy", format!("http://127.0.0.1:{}", free_port())).env("no_proxy", "");
        command.env("BOLICHE_STAFF_TOKEN", self.token).stderr(File::create(self.folder.path().join("log")).unwrap());
        self.process = Some(command.spawn().expect("python3 is not on PATH"));
    }

    pub(super) fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().and_then(|()| process.wait()).unwrap();
        }
    }

    /// Runs it until it exits by itself. A failure gives its log.
    pub(super) async fn run(&mut self, server: &Server) -> Result<Vec<Row>, String> {
        self.start(server, &[]);
        let process = self.process.as_mut().unwrap();
        let status = eventually("the exporter exits", async || process.try_wait().unwrap()).await;
        if status.success() { Ok(self.games().await.unwrap()) } else { Err(self.log()) }
    }

    pub(super) fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }

    pub(super) async fn execute(&self, sql: &'static str) {
        sqlx::query(sql).execute(&mut self.connect().await.unwrap()).await.unwrap();
    }

    /// Sorted. An error until the exporter has made its tables.
    pub(super) async fn games(&self) -> sqlx::Result<Vec<Row>> {
        let sql = "SELECT session_id, game, name, frames, scratch, handicap FROM games ORDER BY 1, 2, 3";
        sqlx::query_as(sql).fetch_all(&mut self.connect().await?).await
    }

    async fn connect(&self) -> sqlx::Result<SqliteConnection> {
        let options = SqliteConnectOptions::new().filename(self.folder.path().join("games.sqlite"));
        SqliteConnection::connect_with(&options).await
    }
}

impl Drop for Exporter {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("--- the exporter's log ---\n{}", self.log());
        }
    }
}
