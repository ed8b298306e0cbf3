//! `boliche key`: keeps the file of named keys.

pub(crate) mod file;

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, anyhow, ensure};
use boliche_gateway::{NamedKey, Origin};
use boliche_runtime::LaneSet;
use qrcode::{QrCode, render::unicode::Dense1x2};
use unicode_width::UnicodeWidthStr;

use self::file::KeyFile;

/// Add, list and revoke the named keys of staff, tablets, sensors and readers
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boliche key add bia --role staff --keys keys.txt")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a key and print its secret, which is shown only this once
    #[command(after_help = "Example:\n  boliche key add lane-7 --role sensor --lanes 7 --keys keys.txt")]
    Add {
        /// What histories show for the key's changes
        name: String,

        /// What the key may do
        #[arg(long, value_parser = NamedKey::ROLES, ignore_case = true)]
        role: String,

        /// The lanes of a tablet or a sensor, such as 7,8 or 1-12
        #[arg(long)]
        lanes: Option<LaneSet>,

        /// Also show the link and QR code that pair a tablet with the venue at this address
        #[arg(long, value_name = "URL")]
        pair: Option<Origin>,

        #[command(flatten)]
        file: FileArgs,
    },
    /// Print each key's name, role and lanes
    #[command(after_help = "Example:\n  boliche key list --keys keys.txt")]
    List(FileArgs),
    /// Remove a key, which also signs its browsers out and ends its streams
    #[command(after_help = "Example:\n  boliche key revoke bia --keys keys.txt")]
    Revoke {
        /// The key's name
        name: String,

        #[command(flatten)]
        file: FileArgs,
    },
}

#[derive(clap::Args)]
struct FileArgs {
    /// The file of keys, which `boliche serve --keys` reads
    #[arg(long, env = "BOLICHE_KEYS", value_name = "FILE")]
    keys: PathBuf,
}

pub(crate) fn run(Args { action }: Args) -> anyhow::Result<ExitCode> {
    match action {
        Action::Add { name, role, lanes, pair, file } => {
            let (key, secret) = NamedKey::generate(&name, &role, lanes).map_err(|cause| anyhow!(cause))?;
            ensure!(pair.is_none() || key.role() == "tablet", "--pair is only for a tablet's key");
            let add = || file::edit(open_or_create(&file.keys)?, |keys| keys.add(key));
            add().with_context(|| format!("cannot add to {}", file.keys.display()))?;
            writeln!(io::stdout(), "{secret}")?;
            pair.map_or(Ok(()), |venue| show_pairing(&format!("{venue}/sign-in#pair={secret}")))?;
        }
        Action::List(FileArgs { keys }) => {
            let read = || KeyFile::parse(&file::read(&keys)?);
            list(&read().with_context(|| format!("cannot read {}", keys.display()))?)?;
        }
        Action::Revoke { name, file } => {
            let revoke = || file::edit(open(&file.keys)?, |keys| keys.remove(&name));
            revoke().with_context(|| format!("cannot revoke from {}", file.keys.display()))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

/// A new file takes the usual mode. Its hashes give nothing away, and the gateway may run as another user.
fn open_or_create(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

fn list(file: &KeyFile) -> io::Result<()> {
    let width = file.keys().map(|key| key.name().width()).max().unwrap_or(0);
    file.keys().try_for_each(|key| {
        let lanes = key.lanes().map(ToString::to_string).unwrap_or_default();
        let line = format!("{}{}  {:6}  {lanes}", key.name(), " ".repeat(width - key.name().width()), key.role());
        writeln!(io::stdout(), "{}", line.trim_end())
    })
}

/// On standard error, so that the output is still the secret alone.
fn show_pairing(link: &str) -> anyhow::Result<()> {
    // Most terminals are dark, where the ink is the light part.
    let code = QrCode::new(link).map_err(|error| anyhow!("no QR code: {error}"))?;
    let code = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    Ok(writeln!(io::stderr(), "{code}\nOpen this on the tablet, once: {link}")?)
}
