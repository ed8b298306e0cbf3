//! The programs that Boliche is measured against.

use std::{
    fs,
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use crate::support::{free_port, http, until};

/// A server on loopback, with a folder of its own. Killed when dropped.
pub(crate) struct Peer {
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

const ETCD: &str = "name: peer
data-dir: data
listen-client-urls: http://FRONT
advertise-client-urls: http://FRONT
listen-peer-urls: MEMBERS
initial-advertise-peer-urls: MEMBERS
initial-cluster: peer=MEMBERS
logger: zap
log-level: error
";

impl Peer {
    /// One thread, in front of the gRPC server at `back`.
    pub(crate) async fn haproxy(back: &str) -> Self {
        Self::start(&["haproxy", "-db", "-f", "conf"], HAPROXY, back).await
    }

    /// One process, likewise.
    pub(crate) async fn nginx(back: &str) -> Self {
        Self::start(&["nginx", "-e", "stderr", "-p", ".", "-c", "conf"], NGINX, back).await
    }

    /// One member with its default settings, which flush each put to the disk before they answer it.
    pub(crate) async fn etcd() -> Self {
        let members = format!("http://127.0.0.1:{}", free_port());
        let configuration = ETCD.replace("MEMBERS", &members);
        let etcd = Self::start(&["etcd", "--config-file", "conf"], &configuration, "").await;
        let health = format!("http://{}/health", etcd.address);
        until("etcd has a leader", async || http().get(&health).send().await.is_ok_and(|it| it.status() == 200)).await;
        etcd
    }

    async fn start(command: &[&str], configuration: &str, back: &str) -> Self {
        let (address, folder) = (format!("127.0.0.1:{}", free_port()), tempfile::tempdir().unwrap());
        fs::write(folder.path().join("conf"), configuration.replace("FRONT", &address).replace("BACK", back)).unwrap();
        let process = Command::new(command[0]).args(&command[1..]).current_dir(&folder).stdout(Stdio::null()).spawn();
        let process = process.unwrap_or_else(|error| panic!("install {}: {error}", command[0]));
        let peer = Self { address, process, _folder: folder };
        until("the peer listens", async || tokio::net::TcpStream::connect(&peer.address).await.is_ok()).await;
        peer
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}
