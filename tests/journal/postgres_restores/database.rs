//! A PostgreSQL server with one backup, to which it can go back.

use std::fs;

use crate::support::{Postgres, Server, run_with, until};

pub(super) enum Backup {
    /// Restored while the connections stay open, so that nothing tells a replica.
    Dump,
    /// A copy of the data folder, started in place of the present one.
    Folder,
}

pub(super) struct Database {
    postgres: Postgres,
    backup: Backup,
}

impl Database {
    pub(super) fn new(backup: Backup) -> Self {
        Self { postgres: Postgres::new(), backup }
    }

    pub(super) fn replica(&self) -> Server {
        Server::start(&["--database-url", &self.postgres.url])
    }

    pub(super) fn back_up(&self) {
        let Self { postgres, backup } = self;
        match backup {
            Backup::Dump => postgres.run("pg_dump", &["--format=custom", "--file=backup", &postgres.url]),
            Backup::Folder => postgres
                .run("pg_basebackup", &["--pgdata=backup", "--checkpoint=fast", "--no-sync", "-d", &postgres.url]),
        };
    }

    pub(super) async fn restore(&self) {
        let Self { postgres, backup } = self;
        match backup {
            Backup::Dump => {
                let args = ["--clean", "--single-transaction", "--dbname", &postgres.url, "backup"];
                until("pg_restore wins its locks", async || {
                    let ran = run_with(postgres.command("pg_restore").args(args), "");
                    assert!(ran.code == Some(0) || ran.stderr.contains("deadlock detected"), "{ran:?}");
                    ran.code == Some(0)
                })
                .await;
            }
            Backup::Folder => {
                postgres.stop();
                fs::remove_dir_all(postgres.folder().join("data")).unwrap();
                fs::rename(postgres.folder().join("backup"), postgres.folder().join("data")).unwrap();
                postgres.start();
            }
        }
    }
}
