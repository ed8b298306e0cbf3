//! Turns the pages of the lanes' feed into entries.

use std::{collections::BTreeMap, pin::pin};

use async_stream::try_stream;
use boliche_journal::{Batch, Consumer, Entry, Error, FeedError};
use boliche_journal_grpc::lane_feed;
use boliche_proto::bowler::events::v1 as stored;
use boliche_runtime::Channel;
use futures_util::{Stream, TryStreamExt};
use jiff::tz::TimeZone;
use prost::Message;

use super::{decode, filing::Filing, keys};
use crate::{
    rules::{Outing, Tally},
    wire::lanes::LineNews,
};

pub(crate) async fn follow(consumer: Consumer, lanes: Channel, zone: TimeZone) {
    consumer.follow(|after| batches(&consumer, lanes.clone(), &zone, after)).await;
}

fn batches(
    consumer: &Consumer,
    lanes: Channel,
    zone: &TimeZone,
    after: String,
) -> impl Stream<Item = Result<Batch, FeedError<String>>> {
    // The sums are by the zone's days. So the cursor names it, and in another zone the feed is read again.
    let mark = format!("{} ", zone.iana_name().unwrap_or_default());
    try_stream! {
        let after = after.strip_prefix(&mark).or(after.is_empty().then_some("")).ok_or(FeedError::OutOfRange)?;
        let mut pages = pin!(lane_feed(lanes, after.to_owned()));
        while let Some(page) = pages.try_next().await? {
            let news = page.events.into_iter().filter_map(|event| LineNews::of(event, zone)).collect();
            let entries = entries(consumer, news).await.map_err(|error| FeedError::Unavailable(error.to_string()))?;
            yield Batch { entries, cursor: format!("{mark}{}", page.cursor) };
        }
    }
}

async fn entries(consumer: &Consumer, news: Vec<LineNews>) -> Result<Vec<Entry>, Error> {
    let mut by_outing = BTreeMap::<_, Vec<_>>::new();
    for line in news {
        by_outing.entry(keys::outing(&line.session_id, &line.player_id)).or_default().push(line);
    }
    let known = BTreeMap::from_iter(consumer.values(&Vec::from_iter(by_outing.keys().cloned())).await?);

    let (mut filing, mut outings) = (Filing::default(), Vec::new());
    for (key, news) in by_outing {
        let before = decode::<stored::Games, Outing>(known.get(&key).map_or(&[], Vec::as_slice))?;
        let mut after = before.clone();
        for LineNews { number, game, .. } in news {
            after.0.remove(&number);
            after.0.extend(game.map(|game| (number, game)));
        }
        if after != before {
            filing.change(&before, &after);
            outings.push((key, (!after.0.is_empty()).then(|| stored::Games::from(after).encode_to_vec())));
        }
    }
    for (key, value) in consumer.values(&Vec::from_iter(filing.sums.keys().cloned())).await? {
        let mut sum = decode::<stored::Tally, Tally>(&value)?;
        let change = filing.sums.entry(key).or_default();
        sum.add(std::mem::take(change));
        *change = sum;
    }
    // A sum spans sessions, whose revisions cannot be compared, so the later in the feed wins.
    Ok(filing.entries().chain(outings).map(|(key, value)| Entry { key, revision: 0, value }).collect())
}
