//! The journal's guarantees. Each holds on SQLite and on PostgreSQL, and one test shows it on both.

/// Makes two tests of each `async fn(Server)`, one for each database.
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use crate::support::{Postgres, Server};

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn on_sqlite() {
                super::$test(Server::start(&[])).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            #[ignore = "needs PostgreSQL"]
            async fn on_postgres() {
                let postgres = Postgres::new();
                super::$test(Server::start(&["--database-url", &postgres.url])).await;
            }
        }
    )*};
}

mod care;
mod crashes;
mod files;
mod lists;
mod model;
mod released;
mod replicas;
mod retries;
