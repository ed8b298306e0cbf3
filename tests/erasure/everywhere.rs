//! The text goes from every reply, table and file, and all else stays.

use boliche_proto::{
    erasure::v1::{ErasePersonRequest, RecordKind},
    lane::v1::{Event, EventKind, ListSessionsRequest},
};
use serde_json::Value;

use super::{
    erase, files_with, has_any, named, preview,
    venue::{NAME, PHONE, Reads, SPELLINGS},
};
use crate::support::{Contents, Data, Server, becomes_healthy, read_feed};

pub(super) fn her() -> ErasePersonRequest {
    ErasePersonRequest { phone: PHONE.into(), ..named(NAME) }
}

/// Only texts that had the person may differ, and none that has her may stay.
pub(super) fn assert_only_she_is_gone(before: &Value, after: &Value, path: &str) {
    match (before, after) {
        (Value::Object(before), Value::Object(after)) => {
            assert!(before.keys().eq(after.keys()), "{path}");
            for (key, before) in before.iter().filter(|(key, _)| *key != "readTime") {
                assert_only_she_is_gone(before, &after[key], &format!("{path}.{key}"));
            }
        }
        (Value::Array(before), Value::Array(after)) => {
            assert_eq!(before.len(), after.len(), "{path}");
            for (index, (before, after)) in before.iter().zip(after).enumerate() {
                assert_only_she_is_gone(before, after, &format!("{path}[{index}]"));
            }
        }
        (Value::String(before), Value::String(after)) if has_any(before.as_bytes(), &SPELLINGS) => {
            assert!(!has_any(after.as_bytes(), &SPELLINGS), "{path} is still {after}");
        }
        _ => assert_eq!(before, after, "{path}"),
    }
}

#[tokio::test]
async fn she_is_in_no_reply_file_backup_or_log_and_scores_and_takings_stay() {
    let (data, backup) = (Data::sqlite(), tempfile::tempdir().unwrap());
    let [flag, folder] = data.flags();
    let mut server = Server::prepare(&[flag, folder, "--time-zone", "UTC"]).env("RUST_LOG", "debug").started();
    let reads = Reads::of_new_venue(&server).await;
    let (before, (old_events, cursor)) = (reads.answers(&server).await, read_feed(&server, "").await);

    let found = preview(&server, her()).await;
    let count = |kind| found.iter().filter(|record| record.kind() == kind).count();
    let kinds = [RecordKind::League, RecordKind::Session, RecordKind::Table, RecordKind::Bowler, RecordKind::Booking];
    assert_eq!(kinds.map(count), [1, 6, 1, 1, 5]);
    assert_eq!(read_feed(&server, &cursor).await.0, []);
    let mut files = files_with(data.folder(), &SPELLINGS);
    files.retain(|file| file.ends_with("-wal"));
    assert_eq!(files.len(), 5, "the search must be able to find her: {files:?}");

    let erased = erase(&server, her()).await.unwrap();
    assert!(erased.iter().map(|record| &record.id).eq(found.iter().map(|record| &record.id)));
    assert!(erased.iter().all(|record| record.alias == erased[0].alias && record.texts.is_empty()), "{erased:?}");
    assert_eq!(files_with(data.folder(), &SPELLINGS), [""; 0]);
    assert_only_she_is_gone(&before, &reads.answers(&server).await, "");
    let search = ListSessionsRequest { player_name: "zuleika".into(), ..Default::default() };
    assert_eq!(server.lanes().list_sessions(search).await.unwrap().into_inner().sessions, []);

    let (events, news) = (read_feed(&server, "").await.0, read_feed(&server, &cursor).await.0);
    assert!(!has_any(format!("{events:?}").as_bytes(), &SPELLINGS));
    assert_eq!(events.len(), old_events.len() + news.len());
    let of_kind = |kind| news.iter().filter(move |event: &&Event| event.kind() == kind);
    assert_eq!((of_kind(EventKind::PersonErased).count(), of_kind(EventKind::SessionClosed).count()), (5, 0));
    // Those of the resumed session and of the match, but not the one that resuming took back.
    let lines = of_kind(EventKind::LineFinished).map(|event| &event.line.as_ref().unwrap().name);
    assert_eq!(Vec::from_iter(lines), [&erased[0].alias; 2]);

    // A backup is also checked.
    let ran = data.run(&["backup", backup.path().to_str().unwrap()]);
    assert_eq!(ran.code, Some(0), "{ran:?}");
    assert_eq!(files_with(backup.path(), &SPELLINGS), [""; 0]);
    server.restart();
    assert_only_she_is_gone(&before, &reads.answers(&server).await, "after a restart");
    assert_eq!(erase(&server, her()).await.unwrap(), []);
    assert!(server.log().contains("ErasePerson") && !has_any(server.log().as_bytes(), &SPELLINGS));
}

#[tokio::test]
async fn what_format_1_stored_can_be_erased() {
    let data = Data::sqlite().with_released("format-1").await;
    let server = data.serve();
    becomes_healthy(&server).await;
    let before = Contents::of(&server).await;
    assert!(!files_with(data.folder(), &["joão"]).is_empty());
    assert_eq!(erase(&server, named("Joao")).await.unwrap().len(), 1);
    assert_eq!(erase(&server, named("美咲")).await.unwrap().len(), 1);
    assert_eq!(files_with(data.folder(), &["joão", "joao", "美咲"]), [""; 0]);

    let totals = |contents: Contents| Vec::from_iter(contents.finished_lines().into_values().map(|line| line.total));
    assert_eq!(totals(Contents::of(&server).await), totals(before));
    assert_eq!(data.run(&["check"]).code, Some(0));
}
