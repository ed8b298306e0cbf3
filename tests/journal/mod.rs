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

/// The same for each `async fn(Data)`, which starts its own servers.
macro_rules! on_both_kinds_of_data {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use crate::support::Data;

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn on_sqlite() {
                super::$test(Data::sqlite()).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            #[ignore = "needs PostgreSQL"]
            async fn on_postgres() {
                super::$test(Data::postgres()).await;
            }
        }
    )*};
}

mod backups;
mod consumer;
mod crashes;
mod damage;
mod feed;
mod files;
mod flush;
mod folding;
mod late_balls;
mod lists;
mod model;
mod postgres_faults;
mod postgres_restores;
mod postgres_start;
mod postgres_urls;
mod released;
mod replicas;
mod restores;
mod retries;
mod upgrades;
mod whole_house;
mod zeroed_pages;
