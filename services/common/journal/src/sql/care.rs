//! Backing up a venue's SQLite files, and copying them into PostgreSQL.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use futures_util::TryStreamExt;
use sqlx::{AnyConnection, Connection, Row, any::AnyRow};

use super::{
    Database, Error,
    database::{Place, sqlite_file},
    placeholders,
};

const JOURNALS: [&str; 2] = ["session", "table"];

#[derive(Clone, Copy)]
enum Type {
    Integer,
    Text,
    Bytes,
}

const TABLES: [(&str, &str, &[Type]); 3] = {
    use Type::{Bytes, Integer, Text};
    [
        ("records", "id, lane, demo, opened, closed, summary", &[Text, Integer, Integer, Integer, Integer, Bytes]),
        ("scores", "record, part, points, time, summary", &[Text, Integer, Integer, Integer, Bytes]),
        (
            "events",
            "record, revision, time, request_id, fingerprint, payload, checksum",
            &[Text, Integer, Integer, Text, Bytes, Bytes, Integer],
        ),
    ]
};

/// Writes a consistent copy of each SQLite file in `data` to the folder `to`, while the venue runs. Returns the copies.
pub async fn backup(data: &Path, to: &Path) -> Result<Vec<PathBuf>, Error> {
    let sources = journals_in(data)?;
    fs::create_dir_all(to).map_err(|error| Error::new(to.display(), error))?;
    let copies: Vec<_> = sources.iter().map(|source| sqlite_file(to, source.name)).collect();
    if let Some(taken) = copies.iter().find(|copy| copy.exists()) {
        return Err(Error::new(taken.display(), "it already exists; back up into a new folder"));
    }
    for (source, copy) in sources.iter().zip(&copies) {
        // A backup that is cut short must not look like a whole one.
        let failed = |error| Error::new(copy.display(), error);
        let partial = tempfile::Builder::new().suffix(".partial").tempfile_in(to).map_err(failed)?;
        let path = partial.path().to_str().ok_or_else(|| Error::new(to.display(), "the path is not UTF-8"))?;
        let vacuum = async { sqlx::query("VACUUM INTO $1").bind(path).execute(&mut source.connect().await?).await };
        vacuum.await.map_err(|error| Error::sql(source, &error))?;
        partial.as_file().sync_all().map_err(failed)?;
        partial.persist_noclobber(copy).map_err(|error| failed(error.error))?;
    }
    // Not every system can flush a folder.
    File::open(to).and_then(|folder| folder.sync_all()).ok();
    Ok(copies)
}

/// Copies the stopped venue in `data` into an empty PostgreSQL database, all or nothing. Returns how many records of
/// each kind there were.
pub async fn copy(data: &Path, url: &str) -> Result<Vec<(&'static str, i64)>, Error> {
    let mut journals = Vec::new();
    for source in journals_in(data)? {
        let target = Place::new(&Database::Postgres(url.to_owned()), source.name)?;
        let (lock, reader) = (source.lock()?, source.prepare().await?);
        let mut writer = target.prepare().await?;
        if count(&target, &mut writer).await.map_err(|error| Error::sql(&target, &error))? > 0 {
            return Err(Error::new(&target, format!("it already holds {}s; copy into an empty database", source.name)));
        }
        journals.push((source, reader, lock));
    }
    let copy_all = async {
        let mut writer = AnyConnection::connect(url).await?;
        let mut transaction = writer.begin().await?;
        let mut counts = Vec::new();
        for (source, reader, _) in &mut journals {
            copy_tables(source, reader, &mut transaction).await?;
            counts.push((source.name, count(source, &mut transaction).await?));
        }
        transaction.commit().await.map(|()| counts)
    };
    copy_all.await.map_err(|error| Error::sql(format!("{} for the copy", data.display()), &error))
}

fn journals_in(data: &Path) -> Result<Vec<Place>, Error> {
    let names: Vec<_> = JOURNALS.into_iter().filter(|name| sqlite_file(data, name).is_file()).collect();
    if names.is_empty() {
        return Err(Error::new(data.display(), "it holds no venue's data; give the folder that `serve --data` uses"));
    }
    names.into_iter().map(|name| Place::new(&Database::Sqlite(data.into()), name)).collect()
}

async fn count(place: &Place, connection: &mut AnyConnection) -> sqlx::Result<i64> {
    sqlx::query_scalar(place.sql("SELECT COUNT(*) FROM {j}_records")).fetch_one(connection).await
}

async fn copy_tables(place: &Place, reader: &mut AnyConnection, writer: &mut AnyConnection) -> sqlx::Result<()> {
    for (table, columns, types) in TABLES {
        let select = sqlx::query(place.sql(&format!("SELECT {columns} FROM {{j}}_{table}")));
        let mut chunks = select.fetch(&mut *reader).try_chunks(500).map_err(|error| error.1);
        while let Some(rows) = chunks.try_next().await? {
            let values = placeholders(rows.len(), types.len());
            let mut insert = sqlx::query(place.sql(&format!("INSERT INTO {{j}}_{table} ({columns}) VALUES {values}")));
            for (row, column, kind) in cells(&rows, types) {
                insert = match kind {
                    Type::Integer => insert.bind(row.try_get::<Option<i64>, _>(column)?),
                    Type::Text => insert.bind(row.try_get::<Option<String>, _>(column)?),
                    Type::Bytes => insert.bind(row.try_get::<Option<Vec<u8>>, _>(column)?),
                };
            }
            insert.execute(&mut *writer).await?;
        }
    }
    Ok(())
}

fn cells<'a>(rows: &'a [AnyRow], types: &'a [Type]) -> impl Iterator<Item = (&'a AnyRow, usize, Type)> {
    rows.iter().flat_map(move |row| types.iter().enumerate().map(move |(column, &kind)| (row, column, kind)))
}
