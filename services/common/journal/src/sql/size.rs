//! How much room a journal takes, which each database tells in its own way.

use super::{connection::Reader, statement::sql};
use crate::error::Error;

const ON_SQLITE: &str = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
const ON_POSTGRES: &str = "SELECT CAST(COALESCE(SUM(pg_total_relation_size(oid)), 0) AS BIGINT) FROM pg_class
    WHERE relkind = 'r' AND starts_with(relname, '{j}_') AND pg_table_is_visible(oid)";

pub(crate) async fn bytes(reader: &mut impl Reader, is_postgres: bool) -> Result<i64, Error> {
    let rows = reader.fetch(sql(if is_postgres { ON_POSTGRES } else { ON_SQLITE })).await?;
    Ok(rows.first().map_or(0, |&(bytes,)| bytes))
}
