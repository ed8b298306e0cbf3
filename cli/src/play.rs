//! `boliche play`: the console game, on the same service as the venue's lanes.

mod console;
mod entry;
mod lane;

use anyhow::{anyhow, bail};
use boliche_journal::{Database, Storage};
use boliche_lane_session::{ScoreboardStyle, scoreboard};
use boliche_proto::{
    lane::v1::{Session, lane_session_service_server::SERVICE_NAME as LANE_SESSION},
    scoring::v1::{Rules, scoring_service_server::SERVICE_NAME as SCORING},
};
use boliche_runtime::{Address, Channel, check_name};
use tonic::{Code, Status};

use self::{console::Console, entry::Entry, lane::Lane};
use crate::{client::TrustArgs, lang::Lang, token::TokenArgs};

const MAX_PLAYERS: usize = 6;

/// Bowl a game at the console
///
/// Type a name on each line. Then give the first rolls as {1, 9, 4, 6, 3} or as marks, or an empty line. Then type each
/// roll: a count, X, /, - or F, or "undo". Ctrl-D ends the game.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'Bob\\nAna\\n{1, 9, 4, 6, 3}\\n4\\n' | boliche play")]
pub(crate) struct Args {
    /// Write a spare as its count, not as /
    #[arg(long)]
    spare_pins: bool,

    /// The language of the prompts and the scoreboard
    #[arg(long, default_value = "pt")]
    lang: Lang,

    /// Play at this venue, where the session stays open until the desk closes it
    #[arg(long, value_name = "URL", requires = "lane")]
    gateway: Option<Address>,

    /// The venue's lane to play on
    #[arg(long, value_name = "N", requires = "gateway")]
    lane: Option<i32>,

    /// Carry on with the party that is already on that lane
    #[arg(long, requires = "gateway")]
    join: bool,

    #[command(flatten)]
    token: TokenArgs,

    #[command(flatten)]
    trust: TrustArgs,
}

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let (channel, _scratch) = match args.gateway {
        Some(gateway) => (args.trust.channel(LANE_SESSION, gateway)?, None),
        None => {
            let scratch = tempfile::tempdir()?;
            let scoring = Channel::local(SCORING, boliche_scoring::app());
            let lanes =
                boliche_lane_session::app(&Storage::new(Database::Sqlite(scratch.path().into())), scoring, 1).await?;
            (Channel::local(LANE_SESSION, lanes), Some(scratch))
        }
    };
    let lane = Lane::new(channel, args.lane.unwrap_or(1), args.token.read()?)?;
    let console = Console::new(args.lang);
    let session = match (lane.session().await.map_err(failure)?, args.join) {
        (None, false) => open(&console, &lane).await?,
        (Some(session), true) => Some(session),
        (Some(_), false) => bail!("that lane is taken; choose another, or give --join to carry on with its party"),
        (None, true) => bail!("that lane has no party to join; leave out --join to open one"),
    };
    let style = ScoreboardStyle { points: args.lang.points(), spare_pins: args.spare_pins };
    match session {
        Some(session) => bowl(&console, &lane, session, style).await,
        None => Ok(()),
    }
}

/// `None` if the input ends first.
async fn open(console: &Console, lane: &Lane) -> anyhow::Result<Option<Session>> {
    let mut names = Vec::new();
    lane.check_staff().await.map_err(failure)?;
    console.introduce()?;
    while let Some(line) = console.ask_name(names.len() + 1).await? {
        match entry::first_rolls(&line, names.len()) {
            None if names.len() == MAX_PLAYERS => {
                console.complain("a lane takes six players; now give the first rolls, or an empty line");
            }
            None => match check_name("the name", &line) {
                Ok(name) => names.push(name),
                Err(status) => console.complain(status.message()),
            },
            Some(Err(complaint)) => console.complain(&complaint),
            Some(Ok(rolls)) => match lane.open(&names, rolls).await {
                Ok(session) => return Ok(Some(session)),
                Err(status) if status.code() == Code::InvalidArgument => console.complain(status.message()),
                Err(status) => return Err(failure(status)),
            },
        }
    }
    Ok(None)
}

async fn bowl(console: &Console, lane: &Lane, mut session: Session, style: ScoreboardStyle) -> anyhow::Result<()> {
    let mut shown = 0;
    loop {
        let game = session.game.clone().unwrap_or_default();
        if std::mem::replace(&mut shown, session.revision) != session.revision {
            console.show(&scoreboard(&game, style))?;
        }
        let up = game.lines.iter().find(|line| line.player_id == game.up_player_id);
        let Some((no_tap, card)) = up.and_then(|line| Some((line.no_tap, line.scorecard.as_ref()?))) else {
            return Ok(());
        };
        let Some(line) = console.ask_roll().await? else { return Ok(()) };
        let outcome = match Entry::read(&line, Rules { discipline: session.discipline, no_tap }, &card.notation) {
            Ok(Entry::Ball(ball)) => lane.roll(&session, ball).await,
            Ok(Entry::Undo) => lane.undo(&session).await,
            Err(complaint) => Err(Status::invalid_argument(complaint)),
        };
        match outcome {
            Ok(after) => session = after,
            Err(status) if status.code() == Code::Aborted => {
                console.complain("someone else changed the game, so that was not recorded; look, and type it again");
                session = lane.session().await.map_err(failure)?.filter(|now| now.id == session.id).ok_or_else(left)?;
            }
            Err(status) if matches!(status.code(), Code::InvalidArgument | Code::FailedPrecondition) => {
                console.complain(status.message());
            }
            Err(status) => return Err(failure(status)),
        }
    }
}

fn failure(status: Status) -> anyhow::Error {
    let advice = if status.code() == Code::Unauthenticated { "; give it with --staff-token" } else { "" };
    anyhow!("{}{advice}", status.message())
}

fn left() -> anyhow::Error {
    anyhow!("the party has left this lane")
}
