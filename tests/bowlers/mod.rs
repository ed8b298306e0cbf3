//! The bowlers service, through the gateway.

mod dates;
mod games;
mod names;
mod pages;
mod upkeep;

use boliche_proto::{bowler::v1::*, lane::v1::OpenSessionRequest};
use tonic::Status;

use crate::support::{Bowlers, Party, Server, figures_equal_the_balls, linked, new_bowler, refused};

/// 300, and 90.
const PERFECT: [i32; 12] = [10; 12];
const NINES: [i32; 20] = [9, 0, 9, 0, 9, 0, 9, 0, 9, 0, 9, 0, 9, 0, 9, 0, 9, 0, 9, 0];

fn alone(lane: i32, bowler_id: &str, rolls: &[i32]) -> OpenSessionRequest {
    OpenSessionRequest { lane, players: vec![linked("Ana", bowler_id)], rolls: rolls.into(), ..Default::default() }
}

async fn bowl(server: &Server, lane: i32, bowler_id: &str, rolls: &[i32]) -> Party {
    Party::open_with(server.lanes(), alone(lane, bowler_id, rolls)).await.unwrap()
}

async fn get(client: &Bowlers, id: &str) -> Result<Bowler, Status> {
    Ok(client.clone().get_bowler(GetBowlerRequest { bowler_id: id.into() }).await?.into_inner().bowler.unwrap())
}

/// The games, the average and the high game, once they agree with the lanes.
async fn settled(server: &Server, id: &str) -> (i32, i32, i32) {
    figures_equal_the_balls(server.channel(), &[id]).await;
    let bowler = get(&server.bowlers(), id).await.unwrap();
    (bowler.games, bowler.average, bowler.high_game)
}

async fn merge(client: &Bowlers, id: &str, into: &str, request_id: &str) -> Result<Bowler, Status> {
    let (bowler_id, into_bowler_id, request_id) = (id.into(), into.into(), request_id.into());
    let request = MergeBowlersRequest { bowler_id, into_bowler_id, request_id, expected_revision: None };
    Ok(client.clone().merge_bowlers(request).await?.into_inner().bowler.unwrap())
}

/// Read in pages of two.
async fn find(client: &Bowlers, query: &str) -> Vec<BowlerSummary> {
    let (mut found, mut request) =
        (Vec::new(), ListBowlersRequest { query: query.into(), page_size: 2, ..Default::default() });
    loop {
        let page = client.clone().list_bowlers(request.clone()).await.unwrap().into_inner();
        found.extend(page.bowlers);
        if page.next_page_token.is_empty() {
            return found;
        }
        request.page_token = page.next_page_token;
    }
}
