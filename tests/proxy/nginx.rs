//! A real nginx on a free loopback port.

use std::{
    fs,
    net::TcpStream,
    process::{Child, Command},
    thread,
};

use tempfile::TempDir;

use crate::support::{free_port, until};

/// Killed when dropped. Its log is printed if the test fails.
pub(super) struct Nginx {
    pub(super) address: String,
    process: Child,
    folder: TempDir,
}

/// The example under a heading of the manual, with some of its words replaced.
pub(super) fn example(heading: &str, replacements: &[(&str, &str)]) -> String {
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/proxy.md")).unwrap();
    let section = page.split_once(heading).unwrap().1;
    let block = section.split_once("```nginx\n").unwrap().1.split_once("```").unwrap().0;
    replacements.iter().fold(block.into(), |block, (from, to)| {
        assert!(block.contains(from), "the example has no {from}");
        block.replace(from, to)
    })
}

impl Nginx {
    /// `http` is the inside of that block, where `ADDRESS` stands for the address to listen on.
    pub(super) async fn start(http: &str) -> Self {
        let (address, folder) = (format!("127.0.0.1:{}", free_port()), tempfile::tempdir().unwrap());
        let http = http.replace("ADDRESS", &address);
        let paths =
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {kind};"));
        let main = "daemon off; master_process off; pid pid; error_log log; events { worker_connections 768; }";
        fs::write(folder.path().join("conf"), format!("{main} http {{ access_log off; {} {http} }}", paths.concat()))
            .unwrap();
        let mut command = Command::new("nginx");
        let process = command.args(["-e", "log", "-c", "conf", "-p"]).arg(folder.path()).spawn().expect("no nginx");
        let mut nginx = Self { address, process, folder };
        until("nginx listens", async || {
            assert!(nginx.process.try_wait().unwrap().is_none(), "nginx did not start");
            TcpStream::connect(&nginx.address).is_ok()
        })
        .await;
        nginx
    }

    pub(super) fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
        if thread::panicking() {
            eprintln!("--- the log of nginx ---\n{}", self.log());
        }
    }
}
