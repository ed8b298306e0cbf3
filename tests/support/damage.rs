//! Damage to a server's stored events, as a bad disk would do it.

use sqlx::{Connection, SqliteConnection, sqlite::SqliteConnectOptions};

use super::Server;

impl Server {
    /// Restarts it with the second event of every session damaged. Those that have only been opened stay whole.
    pub(crate) async fn damage_sessions(&mut self) {
        self.restart_after("sessions.sqlite", "UPDATE session_events SET payload = x'ff' WHERE revision = 2").await;
    }

    /// Likewise for tables.
    pub(crate) async fn damage_tables(&mut self) {
        self.restart_after("tables.sqlite", "UPDATE table_events SET payload = x'ff' WHERE revision = 2").await;
    }

    async fn restart_after(&mut self, file: &str, sql: &'static str) {
        self.kill();
        let options = SqliteConnectOptions::new().filename(self.data().join(file));
        let mut connection = SqliteConnection::connect_with(&options).await.unwrap();
        assert!(sqlx::query(sql).execute(&mut connection).await.unwrap().rows_affected() > 0);
        connection.close().await.unwrap();
        self.restart();
    }
}
