//! One simulated board game after another.

use boliche_proto::boardgame::v1::*;

use super::{Board, names, pause, request_id, retry};

/// A game that nobody loses is ended here.
const MAX_MOVES: usize = 400;

pub(super) async fn keep_busy(board: Board) {
    loop {
        let players = names(4).into_iter().map(|name| NewPlayer { name }).collect();
        let create = CreateTableRequest { players, demo: true, request_id: request_id(), ..Default::default() };
        if let Ok(reply) = retry(|| async { board.clone().create_table(create.clone()).await }).await {
            let id = reply.into_inner().table.unwrap_or_default().id;
            play(&board, &id).await;
            pause(20.0).await;
            end(&board, &id).await;
        }
        pause(5.0).await;
    }
}

async fn play(board: &Board, id: &str) {
    for _ in 0..MAX_MOVES {
        let roll = RollDieRequest { table_id: id.to_owned(), request_id: request_id(), ..Default::default() };
        if retry(|| async { board.clone().roll_die(roll.clone()).await }).await.is_err() {
            return;
        }
        pause(2.5).await;
    }
}

pub(super) async fn end(board: &Board, id: &str) {
    let request = EndTableRequest { table_id: id.to_owned(), ..Default::default() };
    retry(|| async { board.clone().end_table(request.clone()).await }).await.ok();
}
