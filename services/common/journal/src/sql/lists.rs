//! Reading sorted rows. Each query is served by an index, so that none slows down as history grows.

use super::{
    connection::Reader,
    statement::{Statement, Value, sql},
};
use crate::{
    error::Error,
    list::{Found, ListQuery, Listed, PrefixQuery},
    projection::REPLACES,
    time::Time,
};

/// An SQL condition: no other record has taken the place of the row's. As a subquery of one value it stays one lookup a row.
fn still_counts() -> String {
    format!("(SELECT 1 FROM {{j}}_claims WHERE key = '{REPLACES}' || {{j}}_rows.record) IS NULL")
}

pub(crate) async fn list(reader: &mut impl Reader, query: &ListQuery) -> Result<Vec<Listed<Vec<u8>>>, Error> {
    // Few records are open, so those are the place to start from. SQLite keeps to the order of a CROSS JOIN.
    let source = match query.closed {
        Some(false) => "{j}_records CROSS JOIN {j}_rows WHERE closed IS NULL AND",
        Some(true) => "{j}_rows CROSS JOIN {j}_records WHERE closed IS NOT NULL AND",
        None => "{j}_rows CROSS JOIN {j}_records WHERE",
    };
    // The first list gives the order, the last gives the value, and a record must be in them all.
    let lists = Vec::from_iter(query.within.iter().chain([&query.list]).map(String::as_str));
    let value_in = |index: usize| {
        format!(
            "(SELECT value FROM {{j}}_rows AS other WHERE other.record = id AND other.list = ${} LIMIT 1)",
            5 + index
        )
    };
    let in_all = String::from_iter((1..lists.len()).map(|index| format!("AND {} IS NOT NULL ", value_in(index))));
    let value = if query.within.is_empty() { "value".to_owned() } else { value_in(query.within.len()) };
    let select = sql(format!(
        "SELECT id, opened, closed, sort, {value} FROM {source} id = record
         AND list = $5 AND sort >= $1 AND (sort, record) < ($2, $3) {in_all} AND {}
         ORDER BY sort DESC, record DESC LIMIT $4",
        still_counts()
    ));
    let after = query.after.as_ref().filter(|(sort, _)| *sort < query.sort.end);
    let (sort, id) = after.map_or((query.sort.end, ""), |(sort, id)| (*sort, id.as_str()));
    let select = select.bind(query.sort.start).bind(sort).bind(id).bind(i64::from(query.limit));
    let select = lists.into_iter().fold(select, |select, list| select.bind(list));
    let listed = |(id, opened, closed, sort, value): (String, i64, Option<i64>, i64, Vec<u8>)| Listed {
        id,
        opened: Time(opened),
        closed: closed.map(Time),
        sort,
        value,
    };
    Ok(reader.fetch(select).await?.into_iter().map(listed).collect())
}

/// The first values of some lists, by the list's name and then by `sort`. It takes one seek for each list.
pub(crate) async fn first_rows(
    reader: &mut impl Reader,
    lists: &[String],
    least_sort: i64,
    limit: u16,
) -> Result<Vec<(Vec<u8>,)>, Error> {
    let select = sql(format!(
        "SELECT value FROM {{j}}_rows WHERE sort >= $1 AND list IN {{rows}} AND {}
         ORDER BY list, sort, record, part LIMIT $2",
        still_counts()
    ));
    let lists = lists.iter().map(|list| Value::from(list.as_str()));
    reader.fetch(select.bind(least_sort).bind(i64::from(limit)).rows([lists])).await
}

pub(crate) async fn find(reader: &mut impl Reader, query: &PrefixQuery) -> Result<Vec<Found<Vec<u8>>>, Error> {
    // The offset keeps it one lookup a row. With a test for null instead, PostgreSQL expects so few rows to pass that it
    // gives up the index's order.
    let in_list_between = |from: &str, to: &str| {
        format!(
            "EXISTS (SELECT 1 FROM {{j}}_rows AS other
             WHERE other.record = found.record AND other.list >= {from} AND other.list < {to} LIMIT 1 OFFSET 0)"
        )
    };
    let bounds = (0..query.also.len()).map(|index| (format!("${}", 6 + 2 * index), format!("${}", 7 + 2 * index)));
    let in_all = String::from_iter(bounds.map(|(from, to)| format!("AND {} ", in_list_between(&from, &to))));
    let select = sql(format!(
        "SELECT id, opened, list, value FROM {{j}}_rows AS found CROSS JOIN {{j}}_records
         WHERE list >= $1 AND list < $5 AND (list > $1 OR record > $2) {in_all} AND NOT {} AND id = record
         AND closed IS NULL ORDER BY list, sort, record LIMIT $3",
        in_list_between("$4", "found.list")
    ));
    let after = query.after.as_ref().filter(|(list, _)| *list >= query.prefix);
    let (list, id) = after.map_or((query.prefix.as_str(), ""), |(list, id)| (list, id));
    let select = select.bind(list).bind(id).bind(i64::from(query.limit));
    let with_bounds =
        |select: Statement, prefix: &String| select.bind(&**prefix).bind(&*format!("{prefix}{}", char::MAX));
    let select = [&query.prefix].into_iter().chain(&query.also).fold(select, with_bounds);
    let found = |(id, opened, list, value)| Found { id, opened: Time(opened), list, value };
    Ok(reader.fetch(select).await?.into_iter().map(found).collect())
}
