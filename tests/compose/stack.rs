//! A compose project of one test's own, which is taken down when the test ends.

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
    sync::LazyLock,
    thread,
};

use serde_json::Value;
use tonic::transport::{Channel, Endpoint};
use uuid::Uuid;

use super::stdout;
use crate::support::free_port;

/// The image that `BOLICHE_IMAGE` names, or else one built from this checkout, once for all tests.
pub(super) static IMAGE: LazyLock<String> = LazyLock::new(|| {
    env::var("BOLICHE_IMAGE").unwrap_or_else(|_| {
        let image = "boliche-test";
        // `create` gets its images in the same way as `up`.
        Stack::of_image(image).compose(&["create", "--build"]);
        image.into()
    })
});

pub(super) struct Stack {
    project: String,
    files: Vec<String>,
    settings: Vec<(&'static str, String)>,
    pub(super) ports: [u16; 2],
}

impl Stack {
    pub(super) fn new() -> Self {
        Self::of_image(&IMAGE)
    }

    fn of_image(image: &str) -> Self {
        let ports = [free_port(), free_port()];
        let project = format!("boliche-test-{:08x}", Uuid::new_v4().as_fields().0);
        Self { project, files: vec!["docker-compose.yml".into()], settings: Vec::new(), ports }
            .set("BOLICHE_IMAGE", image)
            .set("BOLICHE_PROFILE", env::var("BOLICHE_PROFILE").unwrap_or("dev".into()))
            .set("BOLICHE_PORT", ports[0])
            .set("BOLICHE_SECOND_PORT", ports[1])
    }

    pub(super) fn set(mut self, name: &'static str, value: impl ToString) -> Self {
        self.settings.push((name, value.to_string()));
        self
    }

    pub(super) fn with_postgres(self) -> Self {
        self.with_overlay("docker-compose.postgres.yml")
    }

    /// In place of any other overlay.
    pub(super) fn with_overlay(mut self, file: &str) -> Self {
        self.files.truncate(1);
        self.files.push(file.into());
        self
    }

    /// Starts every container, and waits until all are healthy.
    pub(super) fn up(self) -> Self {
        self.compose(&["up", "--wait"]);
        self
    }

    /// `docker compose` for this project, with none of the developer's own settings but the base images.
    pub(super) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new("docker");
        command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
        command.args(["compose", "--project-name", &self.project, "--env-file", "/dev/null"]);
        command.args(self.files.iter().flat_map(|file| ["--file", file])).args(args);
        self.configure(command)
    }

    /// Runs lines of the manual in another folder, where `docker compose` is this project.
    pub(super) fn script(&self, folder: &Path, lines: &str) {
        let mut shell = Command::new("bash");
        shell.args(["-eo", "pipefail", "-c", lines]).current_dir(folder).env("COMPOSE_PROJECT_NAME", &self.project);
        stdout(&mut self.configure(shell));
    }

    fn configure(&self, mut command: Command) -> Command {
        for (name, _) in env::vars().filter(|(name, _)| name.starts_with("BOLICHE_") && !name.ends_with("_IMAGE")) {
            command.env_remove(name);
        }
        command.envs(self.settings.clone()).stdin(Stdio::null());
        command
    }

    pub(super) fn compose(&self, args: &[&str]) -> String {
        stdout(&mut self.command(args))
    }

    /// The containers of these services, or of all.
    pub(super) fn containers(&self, services: &[&str]) -> Vec<Container> {
        let names = self.compose(&[&["ps", "--all", "--format", "{{.Name}}"], services].concat());
        names.lines().map(|name| Container(name.into())).collect()
    }

    pub(super) fn network(&self) -> String {
        format!("{}_default", self.project)
    }

    /// A plain client of the first or the second gateway.
    pub(super) fn gateway(&self, which: usize) -> Channel {
        Endpoint::from_shared(format!("http://127.0.0.1:{}", self.ports[which])).unwrap().connect_lazy()
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        if thread::panicking()
            && let Ok(logs) = self.command(&["logs", "--no-color", "--timestamps", "--tail", "100"]).output()
        {
            eprintln!("{}", String::from_utf8_lossy(&logs.stdout));
        }
        self.command(&["unpause"]).output().ok();
        self.command(&["down", "--volumes", "--remove-orphans", "--timeout", "0"]).output().ok();
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Container(String);

impl Container {
    /// Runs a `docker` command that takes the container as its last argument.
    pub(super) fn docker(&self, args: &[&str]) -> String {
        stdout(Command::new("docker").args(args).arg(&self.0))
    }

    pub(super) fn inspect(&self) -> Value {
        serde_json::from_str(&self.docker(&["inspect", "--format", "{{json .}}"])).unwrap()
    }

    pub(super) fn shell(&self, script: &str) -> String {
        stdout(Command::new("docker").args(["exec", &self.0, "bash", "-c", script]))
    }

    /// The calls about balls that this process has answered with OK, by its own metrics.
    pub(super) fn balls_served(&self) -> u64 {
        // The image has no HTTP client. A process that does not listen yet gives an empty page.
        let page =
            self.shell(r"{ printf 'GET /metrics HTTP/1.0\r\n\r\n' >&3; cat <&3; } 3<>/dev/tcp/127.0.0.1/8080 || true");
        page.lines()
            .filter(|line| line.starts_with("boliche_calls_total") && line.contains(r#"code="Ok""#))
            .filter(|line| line.contains("RecordRoll") || line.contains("ScoreFrames"))
            .map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap())
            .sum()
    }
}
