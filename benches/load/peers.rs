//! The programs that Boliche is measured against.

use std::{
    fs,
    process::{Child, Command, Stdio},
    time::Instant,
};

use tempfile::TempDir;

use crate::support::{eventually, free_port, run_with};

/// A proxy with one thread, in front of one gRPC server. Killed when dropped.
pub(crate) struct Proxy {
    pub(crate) address: String,
    process: Child,
    _folder: TempDir,
}

const HAPROXY: &str = "global
    nbthread 1
    maxconn 256
defaults
    mode http
    timeout connect 5s
    timeout client 10m
    timeout server 10m
    http-reuse always
listen grpc
    bind FRONT proto h2
    server scoring BACK proto h2
";

const NGINX: &str = "daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off; keepalive_requests 1000000000; keepalive_timeout 600;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    upstream scoring { server BACK; keepalive 128; keepalive_requests 1000000000; }
    server { listen FRONT http2; location / { grpc_pass grpc://scoring; } }
}";

impl Proxy {
    pub(crate) async fn haproxy(back: &str) -> Self {
        Self::start(&["haproxy", "-db", "-f", "conf"], HAPROXY, back).await
    }

    pub(crate) async fn nginx(back: &str) -> Self {
        Self::start(&["nginx", "-e", "stderr", "-p", ".", "-c", "conf"], NGINX, back).await
    }

    async fn start(command: &[&str], configuration: &str, back: &str) -> Self {
        let (address, folder) = (format!("127.0.0.1:{}", free_port()), tempfile::tempdir().unwrap());
        fs::write(folder.path().join("conf"), configuration.replace("FRONT", &address).replace("BACK", back)).unwrap();
        let process = Command::new(command[0]).args(&command[1..]).current_dir(&folder).stdout(Stdio::null()).spawn();
        let process = process.unwrap_or_else(|error| panic!("install {}: {error}", command[0]));
        let proxy = Self { address, process, _folder: folder };
        eventually("the proxy listens", async || tokio::net::TcpStream::connect(&proxy.address).await.ok()).await;
        proxy
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// How many single rows a second the `sqlite3` shell commits, as durably as the journal does and on the same disk.
pub(crate) fn bare_sqlite_rate() -> f64 {
    const ROWS: u16 = 4_000;
    let folder = tempfile::tempdir().unwrap();
    let setup = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (payload BLOB);\n";
    let script =
        format!("{setup}{}SELECT count(*) FROM rows;", "INSERT INTO rows VALUES (zeroblob(64));\n".repeat(ROWS.into()));
    let began = Instant::now();
    let ran = run_with(Command::new("sqlite3").arg(folder.path().join("bare.sqlite")), script);
    assert_eq!(ran.stdout, format!("wal\n{ROWS}\n"));
    f64::from(ROWS) / began.elapsed().as_secs_f64()
}
