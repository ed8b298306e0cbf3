//! A WebDriver server on a free port.

use std::{
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use crate::support::{eventually, free_port, http};

/// Killed when dropped, along with the browser that it started.
pub(super) struct DriverProcess {
    pub(super) url: String,
    process: Child,
    _folder: TempDir,
}

impl DriverProcess {
    pub(super) async fn start(program: &str) -> Self {
        let (port, folder) = (free_port(), tempfile::tempdir().unwrap());
        let mut command = Command::new(program);
        command.arg(format!("--port={port}")).env("TMPDIR", folder.path()).process_group(0);
        let process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let process = process.unwrap_or_else(|_| panic!("{program} is not on PATH"));
        let this = Self { url: format!("http://127.0.0.1:{port}"), process, _folder: folder };
        eventually("the driver listens", async || http().get(format!("{}/status", this.url)).send().await.ok()).await;
        this
    }
}

impl Drop for DriverProcess {
    fn drop(&mut self) {
        Command::new("sh").args(["-c", &format!("kill -KILL -{}", self.process.id())]).status().ok();
        self.process.wait().ok();
    }
}
