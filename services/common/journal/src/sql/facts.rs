//! The feed: an outbox of facts, each stored in the commit of the event that gave it.

use super::{
    checksum,
    connection::{Connection, Reader},
    statement::{MAX_ROWS, sql},
};
use crate::{
    error::{Damage, Error},
    feed::Cursor,
};

/// Adds facts, each after its record's id, and returns the cursor of the last. It holds a lock that all facts need, so
/// commit right after it.
pub(super) async fn append(
    connection: &mut Connection,
    facts: &[(&str, &[u8])],
    tag: i64,
) -> Result<Option<Cursor>, Error> {
    let mut last = None;
    for facts in facts.chunks(MAX_ROWS) {
        let count = i64::try_from(facts.len()).unwrap_or_default();
        let take = sql("UPDATE {j}_feed SET position = position + $1 RETURNING position").bind(count);
        let (end,): (i64,) =
            connection.fetch(take).await?.pop().ok_or_else(|| Damage::new("the feed has no counter"))?;
        let rows = facts.iter().zip(end.saturating_sub(count - 1)..=end);
        let rows = rows.map(|(&(record, fact), position)| {
            [position.into(), tag.into(), fact.into(), checksum(fact).into(), record.into()]
        });
        connection
            .execute(sql("INSERT INTO {j}_facts (position, tag, payload, checksum, record) VALUES {rows}").rows(rows))
            .await?;
        last = Some(Cursor { position: end, tag });
    }
    Ok(last)
}

/// Up to `limit` facts after a cursor, and the cursor to go on from. It stops before a damaged one, and never skips it.
pub(crate) async fn read(reader: &mut impl Reader, after: Cursor, limit: u16) -> Result<(Vec<Vec<u8>>, Cursor), Error> {
    let select = sql("SELECT position, tag, payload, checksum FROM {j}_facts WHERE position >= $1
        ORDER BY position LIMIT $2");
    let select = select.bind(after.position).bind(i64::from(limit) + 1);
    let rows: Vec<(i64, i64, Vec<u8>, i64)> = reader.fetch(select).await?;
    let mut rows = rows.into_iter();
    if after != Cursor::default() && rows.next().map(|(position, tag, ..)| Cursor { position, tag }) != Some(after) {
        return Err(Error::UnknownCursor);
    }
    let (mut facts, mut cursor) = (Vec::new(), after);
    for (position, tag, fact, sum) in rows.take(limit.into()) {
        let expected = cursor.position.saturating_add(1);
        if position == expected && sum == checksum(&fact) {
            facts.push(fact);
            cursor = Cursor { position, tag };
        } else if facts.is_empty() {
            return Err(Damage::new(format!("entry {expected} of the feed is missing or fails its checksum")).into());
        } else {
            break;
        }
    }
    Ok((facts, cursor))
}

/// All the facts that one record has given, each after its position.
pub(crate) async fn of_record(reader: &mut impl Reader, id: &str) -> Result<Vec<(i64, Vec<u8>)>, Error> {
    let select = sql("SELECT position, payload, checksum FROM {j}_facts WHERE record = $1").bind(id);
    let verify = |(position, fact, sum): (i64, Vec<u8>, i64)| match sum == checksum(&fact) {
        true => Ok((position, fact)),
        false => Err(Damage::new(format!("entry {position} of the feed fails its checksum")).into()),
    };
    reader.fetch(select).await?.into_iter().map(verify).collect()
}

/// The cursor of the latest fact, and whether the fact at `known` is still there.
pub(crate) async fn latest(reader: &mut impl Reader, known: Cursor) -> Result<(Cursor, bool), Error> {
    let select = sql("SELECT position, tag FROM {j}_facts
        WHERE position IN ($1, (SELECT MAX(position) FROM {j}_facts)) ORDER BY position");
    let rows = reader.fetch(select.bind(known.position)).await?;
    let cursors: Vec<_> = rows.into_iter().map(|(position, tag)| Cursor { position, tag }).collect();
    Ok((cursors.last().copied().unwrap_or_default(), known == Cursor::default() || cursors.contains(&known)))
}

/// Reads the whole feed, and returns its length.
pub(crate) async fn verify(connection: &mut Connection) -> Result<i64, Error> {
    let mut cursor = Cursor::default();
    loop {
        match read(connection, cursor, 1_000).await? {
            (facts, _) if facts.is_empty() => break,
            (_, next) => cursor = next,
        }
    }
    if connection.fetch::<(i64,)>(sql("SELECT position FROM {j}_feed")).await? != [(cursor.position,)] {
        return Err(
            Damage::new(format!("the feed ends at entry {}, but its counter disagrees", cursor.position)).into()
        );
    }
    Ok(cursor.position)
}

pub(super) async fn clear(connection: &mut Connection) -> Result<(), Error> {
    connection.script("DELETE FROM {j}_facts; DELETE FROM {j}_feed; INSERT INTO {j}_feed (position) VALUES (0)").await
}
