//! An evening outlives its containers, its volume and its database.

use std::{env, fs};

use boliche_proto::{
    boardgame::v1::{
        CreateTableRequest, GetTableRequest, RollDieRequest, Table, board_game_service_client::BoardGameServiceClient,
    },
    lane::v1::{GetSessionRequest, Session},
    venue::v1::{GetVenueRequest, venue_service_client::VenueServiceClient},
};
use uuid::Uuid;

use super::stack::{IMAGE, Stack};
use crate::support::{Lanes, Party, eventually};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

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
        assert_eq!((taken, venue.tables.len(), venue.notices.is_some()), (vec![7], 1, true));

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
async fn the_manuals_backup_restores_the_venue_on_a_new_machine() {
    let manual = fs::read_to_string(format!("{ROOT}/docs/data.md")).unwrap();
    let mut blocks = manual.split_once("Under Compose:").unwrap().1.split("```sh").skip(1);
    let mut next_block = || blocks.next().unwrap().split_once("```").unwrap().0;
    // A checkout whose build is quick.
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{ROOT}/docker-compose.yml"), folder.path().join("docker-compose.yml")).unwrap();
    fs::write(folder.path().join("Dockerfile"), format!("FROM {}", *IMAGE)).unwrap();

    let old = without_demo().up();
    let evening = Evening::play(&old).await;
    old.script(folder.path(), next_block());
    drop(old);

    let new = without_demo().set("BOLICHE_IMAGE", format!("boliche-test-{}", Uuid::new_v4()));
    new.script(folder.path(), next_block());
    evening.assert_intact(&new).await;
    new.script(folder.path(), "docker compose down --timeout 0; docker image rm $BOLICHE_IMAGE");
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

#[tokio::test]
#[ignore = "needs Docker"]
async fn the_volume_of_the_released_overlay_opens_whole() {
    let stack = without_demo().with_overlay("tests/compose/released-postgres.yml").up();
    let evening = Evening::play(&stack).await;

    // First over the old containers, whose mounts Compose hands on to the new ones, and then from the volume alone.
    stack.compose(&["stop"]);
    let stack = stack.with_postgres().up();
    evening.assert_intact(&stack).await;
    stack.compose(&["down"]);
    evening.assert_intact(&stack.up()).await;
}

#[tokio::test]
#[ignore = "needs Docker"]
async fn postgres_18_keeps_its_data_in_the_volume() {
    let image = env::var("BOLICHE_POSTGRES_18_IMAGE").unwrap_or("postgres:18-bookworm".into());
    let stack = without_demo().set("BOLICHE_POSTGRES_IMAGE", image).with_postgres().up();
    let evening = Evening::play(&stack).await;
    stack.compose(&["down"]);
    evening.assert_intact(&stack.up()).await;
}
