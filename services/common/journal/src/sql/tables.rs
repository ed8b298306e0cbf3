//! Copies a journal's tables out of SQLite.

use futures_util::TryStreamExt;
use sqlx::{Row, sqlite::SqliteRow};

use self::Type::{Bytes, Integer, Text};
use super::{
    connection::{Connection, Driver, Reader},
    statement::{MAX_ROWS, Value, sql},
};
use crate::error::Error;

#[derive(Clone, Copy)]
enum Type {
    Integer,
    Text,
    Bytes,
}

pub(crate) struct Table {
    name: &'static str,
    columns: &'static [(&'static str, Type)],
}

/// What no replay can give again.
pub(crate) const EVENTS: Table = Table {
    name: "events",
    columns: &[
        ("record", Text),
        ("revision", Integer),
        ("time", Integer),
        ("request_id", Text),
        ("request_digest", Bytes),
        ("payload", Bytes),
        ("checksum", Integer),
        ("actor", Text),
    ],
};

/// What the events derive.
pub(crate) const DERIVED: [Table; 5] = [
    Table {
        name: "records",
        columns: &[
            ("id", Text),
            ("opened", Integer),
            ("closed", Integer),
            ("retention", Integer),
            ("accepted", Integer),
            ("rewrites", Integer),
        ],
    },
    Table { name: "claims", columns: &[("key", Text), ("record", Text)] },
    Table {
        name: "rows",
        columns: &[("record", Text), ("list", Text), ("part", Integer), ("sort", Integer), ("value", Bytes)],
    },
    Table {
        name: "facts",
        columns: &[
            ("position", Integer),
            ("tag", Integer),
            ("payload", Bytes),
            ("checksum", Integer),
            ("record", Text),
        ],
    },
    Table { name: "feed", columns: &[("position", Integer)] },
];

/// What other feeds derive.
pub(crate) const CONSUMED: [Table; 2] = [
    Table { name: "cursors", columns: &[("consumer", Text), ("cursor", Text)] },
    Table { name: "entries", columns: &[("consumer", Text), ("key", Text), ("revision", Integer), ("value", Bytes)] },
];

pub(crate) fn all() -> impl Iterator<Item = &'static Table> {
    [&EVENTS].into_iter().chain(&DERIVED).chain(&CONSUMED)
}

/// Replaces what `target` has in a table by what the SQLite file `source`, of this format, has in it.
pub(crate) async fn copy(
    source: &mut Connection,
    format: i64,
    target: &mut Connection,
    table: &Table,
) -> Result<(), Error> {
    target.execute(sql(format!("DELETE FROM {{j}}_{}", table.name))).await?;
    add_rows(source, format, target, table, None).await
}

/// Likewise for the events, but leaves out each record that has some on a damaged page. Returns how many those were.
pub(crate) async fn copy_readable_events(
    source: &mut Connection,
    format: i64,
    target: &mut Connection,
) -> Result<u64, Error> {
    target.execute(sql("DELETE FROM {j}_events")).await?;
    let mut unreadable = 0;
    for (id,) in source.fetch::<(String,)>(sql("SELECT id FROM {j}_records")).await? {
        match add_rows(source, format, target, &EVENTS, Some(&id)).await {
            Err(Error::Corrupt(_)) => {
                unreadable += 1;
                target.execute(sql("DELETE FROM {j}_events WHERE record = $1").bind(&*id)).await?;
            }
            added => added?,
        }
    }
    Ok(unreadable)
}

/// Those of one record, or all.
async fn add_rows(
    source: &mut Connection,
    format: i64,
    target: &mut Connection,
    table: &Table,
    record: Option<&str>,
) -> Result<(), Error> {
    let name = format!("{{j}}_{}", table.name);
    let columns = Vec::from_iter(table.columns.iter().map(|(column, _)| *column)).join(", ");
    let former = if format == 1 {
        columns.replace("request_digest", "fingerprint").replace("actor", "NULL")
    } else {
        columns.clone()
    };
    let select = match record {
        Some(id) => sqlx::query(source.text(&format!("SELECT {former} FROM {name} WHERE record = $1"))).bind(id),
        None => sqlx::query(source.text(&format!("SELECT {former} FROM {name}"))),
    };
    let Driver::Sqlite(source) = &mut source.driver else {
        return Err(sqlx::Error::InvalidArgument("only SQLite can be copied from".into()).into());
    };
    let mut chunks = select.fetch(source).try_chunks(MAX_ROWS).map_err(|error| error.1);
    while let Some(rows) = chunks.try_next().await? {
        let rows = rows.iter().map(|row| values(row, table)).collect::<sqlx::Result<Vec<_>>>()?;
        target.execute(sql(format!("INSERT INTO {name} ({columns}) VALUES {{rows}}")).rows(rows)).await?;
    }
    Ok(())
}

/// Unchecked, so that a value which damage has given another type, or made invalid text, is still carried over.
fn values(row: &SqliteRow, table: &Table) -> sqlx::Result<Vec<Value>> {
    let value = |(index, (_, kind)): (usize, &(_, Type))| match kind {
        Integer => row.try_get_unchecked(index).map(Value::Integer),
        Text => {
            row.try_get_unchecked(index).map(|text: Option<&[u8]>| text.map(String::from_utf8_lossy).as_deref().into())
        }
        Bytes => row.try_get_unchecked(index).map(Value::Bytes),
    };
    table.columns.iter().enumerate().map(value).collect()
}

pub(crate) async fn count_records(connection: &mut Connection) -> Result<i64, Error> {
    Ok(connection.fetch(sql("SELECT COUNT(*) FROM {j}_records")).await?.pop().map_or(0, |(count,)| count))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sql::{Location, migrate};

    #[tokio::test]
    async fn every_column_of_the_format_is_copied() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut connection = Location::of_file(file.path(), "x").connect().await.unwrap();
        migrate::create(&mut connection).await.unwrap();
        let select = sql("SELECT t.name || '.' || c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
            WHERE t.type = 'table' AND t.name <> 'x_format' ORDER BY 1");
        let mut copied: Vec<_> = all()
            .flat_map(|table| table.columns.iter().map(|(column, _)| (format!("x_{}.{column}", table.name),)))
            .collect();
        copied.sort();
        assert_eq!(connection.fetch::<(String,)>(select).await.unwrap(), copied);
    }
}
