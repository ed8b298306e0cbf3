//! An evening outlives its containers, its volume and its database.

use std::process::{Command, Stdio};

use boliche_proto::{
    boardgame::v1::{
        CreateTableRequest, GetTableRequest, RollDieRequest, Table, board_game_service_client::BoardGameServiceClient,
    },
    lane::v1::{GetSessionRequest, Session},
    venue::v1::{GetVenueRequest, venue_service_client::VenueServiceClient},
};

use super::{stack::Stack, stdout};
use crate::support::{Lanes, Party, eventually};

struct Evening {
    session: Session,
    table: Table,
}

impl Evening {
    /// A perfect game on lane 7, and a move at a table.
    async fn play(stack: &Stack) -> Self {
        let mut party = Party::open(Lanes::new(stack.gateway(0)), 7, &["Conceição"], &[]).await;
        party.bowl(&[10; 12]).await;
        assert_eq!(party.game().lines[0].total, 300);

        let mut tables = BoardGameServiceClient::new(stack.gateway(0));
        let mut create = CreateTableRequest::default();
        for name in ["Ana", "Bia"] {
            create.players.push_mut(Default::default()).name = name.into();
        }
        let table_id = tables.create_table(create).await.unwrap().into_inner().table.unwrap().id;
        let table = tables.roll_die(RollDieRequest { table_id, ..Default::default() }).await.unwrap();
        Self { session: party.session, table: table.into_inner().table.unwrap() }
    }

    /// Also that it is all there is, since the demo is off.
    async fn assert_intact(&self, stack: &Stack) {
        let venue = eventually("every service answers", async || {
            let reply = VenueServiceClient::new(stack.gateway(0)).get_venue(GetVenueRequest::default()).await;
            reply.ok()?.into_inner().venue.filter(|venue| venue.unavailable.is_empty())
        })
        .await;
        let taken: Vec<_> = venue.lanes.iter().filter(|lane| lane.revision > 0).map(|lane| lane.number).collect();
        assert_eq!((taken, venue.tables.len()), (vec![7], 1));

        let request = GetSessionRequest { session_id: self.session.id.clone() };
        let reply = Lanes::new(stack.gateway(0)).get_session(request).await.unwrap();
        assert_eq!(reply.into_inner().session.unwrap(), self.session);
        let request = GetTableRequest { table_id: self.table.id.clone() };
        let reply = BoardGameServiceClient::new(stack.gateway(0)).get_table(request).await.unwrap();
        assert_eq!(reply.into_inner().table.unwrap(), self.table);
    }
}

fn without_demo() -> Stack {
    Stack::new().set("BOLICHE_DEMO", false)
}

#[tokio::test]
#[ignore = "needs Docker"]
async fn a_game_is_intact_after_the_containers_restart() {
    let stack = without_demo().up();
    let evening = Evening::play(&stack).await;

    stack.compose(&["stop"]);
    for container in stack.containers(&[]) {
        assert_eq!(container.inspect()["State"]["ExitCode"], 0, "{container:?} did not stop by itself");
    }
    stack.compose(&["down"]);
    evening.assert_intact(&stack.up()).await;
}

#[tokio::test]
#[ignore = "needs Docker"]
async fn a_backup_of_the_volume_restores_the_venue() {
    let (stack, folder) = (without_demo().up(), tempfile::tempdir().unwrap());
    let (evening, backup) = (Evening::play(&stack).await, folder.path().join("friday"));
    let backup = backup.to_str().unwrap();
    stack.compose(&["exec", "lane-session", "boliche", "backup", "/data/friday"]);
    stack.compose(&["cp", "lane-session:/data/friday", backup]);

    stack.compose(&["down", "--volumes"]);
    let mut pack =
        Command::new("tar").current_dir(&folder).args(["-c", "friday"]).stdout(Stdio::piped()).spawn().unwrap();
    let unpack = ["run", "--rm", "--no-deps", "-T", "--entrypoint", "tar", "lane-session", "-xC", "/data"];
    stdout(stack.command(&unpack).stdin(pack.stdout.take().unwrap()));
    assert!(pack.wait().unwrap().success());
    stack.compose(&["run", "--rm", "--no-deps", "lane-session", "restore", "/data/friday"]);
    evening.assert_intact(&stack.up()).await;
}

#[tokio::test]
#[ignore = "needs Docker"]
async fn a_venue_moves_from_the_volume_into_postgres() {
    let stack = without_demo().up();
    let evening = Evening::play(&stack).await;

    stack.compose(&["down"]);
    let stack = stack.with_postgres();
    stack.compose(&["run", "--rm", "lane-session", "copy"]);
    // So that nothing but PostgreSQL can supply the evening.
    stack.compose(&["run", "--rm", "--entrypoint", "find", "lane-session", "/data", "-type", "f", "-delete"]);
    evening.assert_intact(&stack.up()).await;
}
