//! The two ways to install without a checkout. Each must give a binary that has everything inside it.

use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use boliche_proto::scoring::v1::{ScoreFramesRequest, scoring_service_client::ScoringServiceClient};
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::{
    compose::stdout,
    support::{free_port, http, run_with},
};

/// Installs the last commit, so changes that are not committed are not tested.
#[tokio::test]
#[ignore = "needs git, and minutes to build"]
async fn an_install_from_git_works() {
    let folder = tempfile::tempdir().unwrap();
    install(folder.path(), &["--git", &format!("file://{}", checkout().display()), "boliche"]);
    assert_works(folder.path()).await;
}

#[tokio::test]
#[ignore = "needs tar, and minutes to build"]
async fn an_install_from_the_packages_works() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    let package = ["package", "--workspace", "--locked", "--no-verify", "--allow-dirty", "--target-dir"];
    stdout(cargo(&checkout()).args(package).arg(folder));

    // The packages are not published, so a patch stands in for the registry.
    let suffix = concat!("-", env!("CARGO_PKG_VERSION"));
    let mut patch = String::from("[patch.crates-io]\n");
    for file in fs::read_dir(folder.join("package")).unwrap() {
        let file = file.unwrap().file_name().into_string().unwrap();
        let Some(name) = file.strip_suffix(&format!("{suffix}.crate")) else { continue };
        stdout(Command::new("tar").current_dir(folder).args(["-xf", &format!("package/{file}")]));
        if name != "boliche" {
            writeln!(patch, r#"{name}.path = "{name}{suffix}""#).unwrap();
        }
    }
    fs::create_dir(folder.join(".cargo")).unwrap();
    fs::write(folder.join(".cargo/config.toml"), patch).unwrap();
    let command = format!("boliche{suffix}");
    stdout(cargo(&folder.join(&command)).args(["update", "--workspace"]));
    install(folder, &["--path", &command]);

    for file in fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).filter(|file| !file.ends_with("bin")) {
        fs::remove_dir_all(&file).or_else(|_| fs::remove_file(&file)).unwrap();
    }
    assert_works(folder).await;
}

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into()
}

fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder);
    cargo
}

/// Both installs use one profile and one target folder, so that the dependencies are built once.
fn install(folder: &Path, source: &[&str]) {
    let mut cargo = cargo(folder);
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
    cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("install"));
    stdout(cargo.args(["install", "--locked", "--debug", "--root", "."]).args(source));
}

async fn assert_works(folder: &Path) {
    let boliche = |args: &[&str]| {
        let mut command = Command::new(folder.join("bin/boliche"));
        command.current_dir(folder).env_clear().args(args);
        command
    };
    assert_eq!(stdout(&mut boliche(&["score", "1", "9", "2", "8"])), "[1, /], [2, /] -> 12 pontos\n");

    let played = run_with(&mut boliche(&["play"]), format!("Ana\n\n{}", "X\n".repeat(12)));
    assert!(played.code == Some(0) && played.stdout.contains("PERFECT"), "{played:?}");

    let example = checkout().join("examples/board-game");
    let replay = ["replay", example.to_str().unwrap(), "--output", "-"];
    let report = stdout(&mut boliche(&replay));
    assert!(!report.is_empty() && report == stdout(crate::support::boliche().args(replay)), "{report}");

    let address = format!("127.0.0.1:{}", free_port());
    let mut serve = tokio::process::Command::from(boliche(&["serve", "--listen", &address]));
    let mut server = serve.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    BufReader::new(server.stdout.take().unwrap()).lines().next_line().await.unwrap().expect("it did not start");

    let mut scoring = ScoringServiceClient::connect(format!("http://{address}")).await.unwrap();
    let scored = scoring.score_frames(ScoreFramesRequest { rolls: vec![10, 8, 1], ..Default::default() }).await;
    assert_eq!(scored.unwrap().into_inner().scorecard.unwrap().total, 28);

    let get = async |path: &str| {
        let reply = http().get(format!("http://{address}{path}")).send().await.unwrap();
        assert_eq!(reply.status(), 200, "{path}");
        reply.text().await.unwrap()
    };
    for path in ["/", "/lanes/1", "/lanes/1/keypad"] {
        let page = get(path).await;
        let assets: Vec<_> = page.split('"').filter(|text| text.starts_with("/assets/")).collect();
        assert!(!assets.is_empty(), "{page}");
        for asset in assets {
            assert!(!get(asset).await.is_empty(), "{asset}");
        }
    }
}
