//! A `boliche serve` process on a free loopback port, with a data folder of its own.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    net::TcpListener,
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
    sync::atomic::{AtomicU32, Ordering},
};

use boliche_proto::{
    boardgame::v1::board_game_service_client::BoardGameServiceClient,
    desk::v1::desk_service_client::DeskServiceClient,
    lane::v1::{
        feed_service_client::FeedServiceClient, lane_control_service_client::LaneControlServiceClient,
        lane_session_service_client::LaneSessionServiceClient, sensor_service_client::SensorServiceClient,
    },
    league::v1::league_service_client::LeagueServiceClient,
    scoring::v1::scoring_service_client::ScoringServiceClient,
    venue::v1::venue_service_client::VenueServiceClient,
};
use tempfile::TempDir;
use tonic::transport::{Channel, Endpoint};

use super::{Bowlers, boliche, eventually};

pub(crate) type Lanes = LaneSessionServiceClient<Channel>;

/// Killed when dropped. Its log is printed if the test fails.
pub(crate) struct Server {
    /// Such as `127.0.0.1:20123`. It stays the same across restarts.
    pub(crate) address: String,
    pub(crate) url: String,
    command: Command,
    process: Option<Child>,
    folder: TempDir,
}

/// A port below the system's range for outgoing connections, so that none takes it while its server restarts.
pub(crate) fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let candidate = || 10_000 + (std::process::id() * 499 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 20_000;
    let ports = std::iter::repeat_with(|| u16::try_from(candidate()).unwrap());
    ports.take(20_000).find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

impl Server {
    /// Runs `boliche serve` with these arguments, and waits until it serves.
    pub(crate) fn start(args: &[&str]) -> Self {
        Self::prepare(args).started()
    }

    /// A server that has its address and its folder, and that `restart` will start.
    pub(crate) fn prepare(args: &[&str]) -> Self {
        let (address, folder) = (format!("127.0.0.1:{}", free_port()), tempfile::tempdir().unwrap());
        let mut command = boliche();
        command.arg("serve").args(args).env("BOLICHE_LISTEN", &address).env("BOLICHE_DATA", folder.path().join("data"));
        Self { url: format!("http://{address}"), address, command, process: None, folder }
    }

    pub(crate) fn env(mut self, name: &str, value: &str) -> Self {
        self.command.env(name, value);
        self
    }

    /// Has a shell run `setup`, such as a `ulimit`, and then become the server.
    pub(crate) fn after_shell(mut self, setup: &str) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$@\""), "sh"]).arg(self.command.get_program());
        shell
            .args(self.command.get_args())
            .envs(self.command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        self.command = shell;
        self
    }

    /// Kills the process if it runs, starts it, and waits until it serves.
    pub(crate) fn restart(&mut self) {
        self.kill();
        let log = File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        let process =
            self.process.insert(self.command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log).spawn().unwrap());
        let mut announcement = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut announcement).unwrap();
        assert!(announcement.contains("is serving at"), "the server did not start");
    }

    pub(crate) fn started(mut self) -> Self {
        self.restart();
        self
    }

    /// SIGKILL.
    pub(crate) fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().and_then(|()| process.wait()).unwrap();
        }
    }

    /// Sends a signal such as `TERM` or `STOP`.
    pub(crate) fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.pid());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub(crate) async fn exit(&mut self) -> ExitStatus {
        let process = self.process.as_mut().unwrap();
        eventually("the server exits", async || process.try_wait().unwrap()).await
    }

    /// SIGTERM, which must end it with no error.
    pub(crate) async fn stop(&mut self) {
        self.signal("TERM");
        assert!(self.exit().await.success());
    }

    pub(crate) fn pid(&self) -> u32 {
        self.process.as_ref().unwrap().id()
    }

    /// The most memory that it has used, on Linux.
    pub(crate) fn peak_mib(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid())).expect("Linux's /proc");
        let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
        kib.trim().parse::<f64>().unwrap() / 1024.0
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }

    /// A new connection, made as any outside program would.
    pub(crate) fn channel(&self) -> Channel {
        Endpoint::from_shared(self.url.clone()).unwrap().connect_lazy()
    }

    pub(crate) fn scoring(&self) -> ScoringServiceClient<Channel> {
        ScoringServiceClient::new(self.channel())
    }

    pub(crate) fn lanes(&self) -> Lanes {
        Lanes::new(self.channel())
    }

    pub(crate) fn control(&self) -> LaneControlServiceClient<Channel> {
        LaneControlServiceClient::new(self.channel())
    }

    pub(crate) fn sensors(&self) -> SensorServiceClient<Channel> {
        SensorServiceClient::new(self.channel())
    }

    pub(crate) fn feed(&self) -> FeedServiceClient<Channel> {
        FeedServiceClient::new(self.channel())
    }

    pub(crate) fn board(&self) -> BoardGameServiceClient<Channel> {
        BoardGameServiceClient::new(self.channel())
    }

    pub(crate) fn desk(&self) -> DeskServiceClient<Channel> {
        DeskServiceClient::new(self.channel())
    }

    pub(crate) fn leagues(&self) -> LeagueServiceClient<Channel> {
        LeagueServiceClient::new(self.channel())
    }

    pub(crate) fn bowlers(&self) -> Bowlers {
        Bowlers::new(self.channel())
    }

    pub(crate) fn venue(&self) -> VenueServiceClient<Channel> {
        VenueServiceClient::new(self.channel())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("--- the log of {} ---\n{}", self.address, self.log());
        }
    }
}
