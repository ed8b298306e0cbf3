//! Banco Imobiliário: exact replays and live tables.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.
//!
//! ```
//! use boliche_board_game::{Input, Replay};
//!
//! let board = Input::new("tabuleiro.txt", "2\n1;1;1\n2;2;3;1;200;10\n".as_bytes());
//! let plays = Input::new("jogadas.txt", "3%2%1000\n1;1;1\n2;2;1\nDUMP\n".as_bytes());
//! let replayed = Replay::default().run(board, plays)?;
//! assert!(replayed.report.contains("3:1-820.00;2-980.00"));
//! # Ok::<(), boliche_board_game::FileError>(())
//! ```

mod files;
mod model;
mod replay;
mod rules;
mod service;
mod wire;

use boliche_journal::{Journal, Storage, StorageError, Store};
use boliche_journal_grpc::Erasures;
use boliche_proto::{
    boardgame::v1::board_game_service_server::BoardGameServiceServer,
    erasure::v1::erasure_service_server::ErasureServiceServer,
};
use boliche_runtime::App;
pub use files::{FileError, Input};
pub use replay::Replay;
pub use rules::Money;

use self::{model::Tables, service::Service};

const MAX_OPEN_TABLES: usize = 1_000;

/// The board-game service, with its tables in `storage`.
pub async fn app(storage: &Storage) -> Result<App, StorageError> {
    let store = Store::open(storage, Tables).await?;
    let app = App::builder("board-game").healthy_when(store.health());
    let app = app.host(ErasureServiceServer::new(Erasures(store.clone())));
    Ok(app.host(BoardGameServiceServer::new(Service::new(store, MAX_OPEN_TABLES))).build())
}

/// The journal of tables.
pub fn journal() -> Journal {
    Journal::of(Tables)
}
