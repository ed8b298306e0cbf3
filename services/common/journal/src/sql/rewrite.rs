//! Changes what is already stored of one record, in one commit.

use super::{
    checksum,
    connection::{Connection, Reader},
    derived::{self, Changes},
    facts, migrate, read,
    statement::sql,
};
use crate::{error::Error, feed::Cursor, projection::Projection, record::Stamp, time::Time};

pub(crate) struct Rewrite {
    pub(crate) record: String,
    /// It is stored only if the record is still at this stamp, and `replacement` still holds.
    pub(crate) known: Stamp,
    /// The record that has taken this one's place.
    pub(crate) replacement: Option<String>,
    /// New payloads, each after its revision.
    pub(crate) events: Vec<(i64, Vec<u8>)>,
    /// New payloads, each after its position. Cursors stay valid, since the tags do.
    pub(crate) facts: Vec<(i64, Vec<u8>)>,
    pub(crate) projection: Projection,
    /// Facts to add.
    pub(crate) news: Vec<Vec<u8>>,
}

/// Whether it was stored, and the cursor of the last new fact if there were any.
pub(super) async fn commit(
    connection: &mut Connection,
    rewrite: &Rewrite,
    tag: i64,
) -> Result<(bool, Option<Cursor>), Error> {
    let id = rewrite.record.as_str();
    connection.begin().await?;
    connection.hold_back_events().await?;
    migrate::require_current(connection).await?;
    let is_as_known = read::head(connection, id).await?.is_some_and(|head| head.latest == rewrite.known)
        && read::replacement(connection, id).await? == rewrite.replacement;
    if !is_as_known {
        return connection.script("ROLLBACK").await.map(|()| (false, None));
    }
    for (revision, payload) in &rewrite.events {
        // The digest of the request would confirm a guess at what the event said.
        let update = sql("UPDATE {j}_events SET payload = $1, checksum = $2, request_digest = $3
            WHERE record = $4 AND revision = $5");
        let update = update.bind(payload.as_slice()).bind(checksum(payload)).bind(b"".as_slice());
        connection.execute(update.bind(id).bind(*revision)).await?;
    }
    for (position, payload) in &rewrite.facts {
        let update = sql("UPDATE {j}_facts SET payload = $1, checksum = $2 WHERE record = $3 AND position = $4");
        connection.execute(update.bind(payload.as_slice()).bind(checksum(payload)).bind(id).bind(*position)).await?;
    }
    let stored = Projection { claims: rewrite.projection.claims.clone(), ..derived::stored(connection, id).await? };
    Changes::between(&stored, &rewrite.projection, None).write(connection, id).await?;
    connection.execute(sql("UPDATE {j}_records SET rewrites = rewrites + 1 WHERE id = $1").bind(id)).await?;
    let news = Vec::from_iter(rewrite.news.iter().map(|fact| (id, fact.as_slice())));
    let cursor = facts::append(connection, &news, tag).await?;
    connection.commit().await.map(|()| (true, cursor))
}

/// Up to `limit` ids after `after`, in order.
pub(crate) async fn ids(reader: &mut impl Reader, after: &str, limit: u16) -> Result<Vec<(String,)>, Error> {
    let select = sql("SELECT id FROM {j}_records WHERE id > $1 ORDER BY id LIMIT $2");
    reader.fetch(select.bind(after).bind(i64::from(limit))).await
}

/// The time and the payload of each event that a record still has, right or not.
pub(crate) async fn payloads(reader: &mut impl Reader, id: &str) -> Result<Vec<(Time, Vec<u8>)>, Error> {
    let select = sql("SELECT CAST(time AS BIGINT), payload FROM {j}_events WHERE record = $1 ORDER BY revision");
    Ok(reader.fetch(select.bind(id)).await?.into_iter().map(|(time, payload)| (Time(time), payload)).collect())
}
