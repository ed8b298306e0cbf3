//! Damage to a server's stored events, as a bad disk would do it.

use sqlx::Connection;

use super::{Server, data::sqlite_for};

impl Server {
    /// Restarts it with the second event of every session damaged. Those that have only been opened stay whole.
    pub(crate) async fn damage_sessions(&mut self) {
        self.kill_and_edit("UPDATE session_events SET payload = x'ff' WHERE revision = 2").await;
        self.restart();
    }

    /// Likewise for tables.
    pub(crate) async fn damage_tables(&mut self) {
        self.kill_and_edit("UPDATE table_events SET payload = x'ff' WHERE revision = 2").await;
        self.restart();
    }

    /// `sql` must change something.
    pub(crate) async fn kill_and_edit(&mut self, sql: &'static str) {
        self.kill();
        let mut connection = sqlite_for(&self.data(), sql).await;
        assert!(sqlx::query(sql).execute(&mut connection).await.unwrap().rows_affected() > 0);
        connection.close().await.unwrap();
    }
}
