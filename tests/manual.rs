//! The README and the manual: each `console` block is run, and must print what it shows.

use std::{env, fs, path::Path, process::Command};

use crate::support::{Server, run, run_with};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Each command of a page, with the lines shown after it.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let mut examples: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => examples.push((command, Vec::new())),
            None => examples.last_mut().unwrap().1.push(line),
        }
    }
    examples
}

/// Runs the commands that `wanted` picks, each page against a new venue. Returns how many there were.
fn check(wanted: fn(&str) -> bool) -> usize {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([Path::new(ROOT).join("README.md")]);
    let binaries = Path::new(env!("CARGO_BIN_EXE_boliche")).parent().unwrap();
    let mut count = 0;
    for page in pages {
        let (server, folder) = (Server::start(&[]), tempfile::tempdir().unwrap());
        assert!(
            Command::new("cp")
                .current_dir(ROOT)
                .args(["-R", "examples", "proto"])
                .arg(folder.path())
                .status()
                .unwrap()
                .success()
        );
        for (command, shown) in
            examples(&fs::read_to_string(&page).unwrap()).into_iter().filter(|(command, _)| wanted(command))
        {
            let mut shell = Command::new("sh");
            shell.args(["-c", &command.replace("localhost:8080", &server.address)]).current_dir(&folder);
            shell
                .env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap()))
                .env("no_proxy", "127.0.0.1");
            let ran = run_with(&mut shell, "");
            assert_eq!(
                ran.stdout.lines().map(str::trim_end).collect::<Vec<_>>(),
                shown,
                "{}: {command}\n{}",
                page.display(),
                ran.stderr
            );
            assert_eq!(ran.code, Some(0), "{command}\n{}", ran.stderr);
            count += 1;
        }
    }
    count
}

fn needs_only_boliche(command: &str) -> bool {
    command.starts_with("boliche ") || command.contains("| boliche ")
}

#[test]
fn the_commands_examples_print_what_they_show() {
    assert!(check(needs_only_boliche) >= 8);
}

#[test]
#[ignore = "needs grpcurl, buf, curl, jq, and Python with grpcio-tools and connectrpc"]
fn the_clients_examples_print_what_they_show() {
    assert!(check(|command| !needs_only_boliche(command)) >= 8);
}

#[test]
fn every_help_has_an_example() {
    let mut commands = vec![Vec::<String>::new()];
    let mut seen = 0;
    while let Some(command) = commands.pop() {
        let help = run(&command.iter().map(String::as_str).chain(["--help"]).collect::<Vec<_>>()).stdout;
        assert!(help.contains("\nExample"), "{help}");
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
            .filter(|name| !["", "help"].contains(name));
        commands.extend(names.map(|name| [&command[..], &[name.into()]].concat()));
        seen += 1;
    }
    assert!(seen >= 13);
}

#[test]
fn there_is_a_version_and_there_are_completions() {
    assert_eq!(run(&["--version"]).stdout, format!("boliche {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&["completions", shell]).stdout.contains("staff-token"));
    }
}
