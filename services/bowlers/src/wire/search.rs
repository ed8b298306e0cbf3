//! The lists in which a bowler is found. Their names are stored, so they change only with the format.
//!
//! A bowler has a list for the whole name, and one for each word with the name after it. The lists that begin with some
//! letters are then one range of an index, already in order.

use std::cmp::Reverse;

use boliche_journal::{Found, PrefixQuery};
use boliche_journal_grpc::{Paging, search_words};
use boliche_proto::bowler::v1::ListBowlersRequest;
use boliche_text::{is_control, name_words};
use tonic::Status;
use uuid::Uuid;

use crate::rules::Bowler;

/// Folding can make a name many times longer, and a key of an index must be short.
const MAX_LIST_CHARS: usize = 120;

const ALL: &str = "name/";
const DEMO: &str = "demo/";
const WORD: &str = "word/";

pub(crate) fn lists_of(bowler: &Bowler) -> impl Iterator<Item = String> {
    let words = name_words(&bowler.name);
    let name = words.join(" ");
    let starts = [ALL].into_iter().chain(bowler.demo.then_some(DEMO)).map(str::to_owned);
    starts.chain(words.into_iter().map(|word| format!("{WORD}{word} "))).map(move |start| cut(&(start + &name)))
}

fn cut(list: &str) -> String {
    list.chars().take(MAX_LIST_CHARS).collect()
}

pub(crate) fn query(asked: &ListBowlersRequest, limit: u16) -> Result<PrefixQuery, Status> {
    let mut words = search_words("query", &asked.query)?;
    // The longest is likely to be the rarest. Of two as long, a surname is.
    words.reverse();
    words.sort_by_key(|word| Reverse(word.len()));
    let words = words.into_iter().map(|word| cut(&format!("{WORD}{word}")));
    let mut prefixes = asked.only_demo.then(|| DEMO.to_owned()).into_iter().chain(words);

    let after = Paging { size: asked.page_size, token: &asked.page_token }.after(|token| {
        let (id, list) = token.split_once('_').filter(|(_, list)| cut(list) == *list && !list.contains(is_control))?;
        Some((list.to_owned(), Uuid::try_parse(id).ok()?.to_string()))
    })?;
    Ok(PrefixQuery {
        prefix: prefixes.next().unwrap_or_else(|| ALL.to_owned()),
        also: prefixes.collect(),
        after,
        limit,
    })
}

pub(crate) fn page_token<T>(last: &Found<T>) -> String {
    format!("{}_{}", last.id, last.list)
}
