//! What the sensor tells people. A device's lines and a server's words are never more than text.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    path::Path,
};

use anyhow::{Context, ensure};
use boliche_proto::lane::v1::RollError;
use boliche_text::is_control;
use futures_util::TryStreamExt;
use jiff::Timestamp;
use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};

/// A log that cannot be written must not stop the balls.
pub(super) fn say(news: impl Display) {
    writeln!(io::stderr(), "{}", plain(&news.to_string())).ok();
}

pub(super) fn say_unplaced(line: &str, RollError { reason, message }: &RollError) {
    say(format_args!("\"{line}\" is not placed ({reason}): {message}"));
}

/// Prints the balls of a spool that are on no sheet, with tabs between the columns.
pub(super) async fn print(file: &Path) -> anyhow::Result<()> {
    ensure!(file.exists(), "there is no {}; give the sensor's own --lane and --spool", file.display());
    let connection = SqliteConnectOptions::new().filename(file).connect().await;
    let mut connection = connection.with_context(|| format!("cannot read {}", file.display()))?;
    let select = "SELECT time, line, reason, message, 0 AS part, number FROM unplaced
        UNION ALL SELECT shown, line, 'WAITING', '', 1, number FROM timed ORDER BY part, number";
    let mut out = BufWriter::new(io::stdout());
    writeln!(out, "time\tline\treason\tmessage")?;
    let mut rows = sqlx::query_as::<_, (i64, String, String, String)>(select).fetch(&mut connection);
    while let Some((time, line, reason, message)) = rows.try_next().await? {
        let time = Timestamp::from_microsecond(time).unwrap_or_default();
        writeln!(out, "{time:.0}\t{}\t{}\t{}", plain(&line), plain(&reason), plain(&message))?;
    }
    drop(rows);
    connection.close().await?;
    Ok(out.flush()?)
}

fn plain(text: &str) -> String {
    text.replace('\t', " ").replace(is_control, "\u{FFFD}")
}
