//! Runs the `boliche` command to its end.

use std::{
    io::{Seek, Write},
    process::Command,
};

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// The command, with none of the developer's own settings.
pub(crate) fn boliche() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boliche"));
    for (name, _) in std::env::vars_os() {
        if ["BOLICHE_", "OTEL_", "RUST_LOG"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}

pub(crate) fn run(args: &[&str]) -> Ran {
    run_with(boliche().args(args), "")
}

pub(crate) fn run_with(command: &mut Command, stdin: impl AsRef<[u8]>) -> Ran {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(stdin.as_ref()).and_then(|()| input.rewind()).unwrap();
    let output = command.stdin(input).output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
