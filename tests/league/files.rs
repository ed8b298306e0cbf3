//! Imports and exports.

use super::*;
use crate::support::refused;

fn file(content: &str) -> Vec<File> {
    vec![File { name: "night.csv".into(), content: content.into() }]
}

#[tokio::test]
async fn an_import_is_previewed_is_all_or_nothing_and_is_exported_again() {
    let server = Server::start(&[]);
    let league = Stored::create(&server, singles()).await;
    let night = "Lane;Bowler;Jogo 1;Notes\n1;ANA;150;\n2;Bia;140;late\n";
    let bad = format!("{night}3;Caio;400;\n4;Zé;100;\n");
    let report =
        call!(league, preview_import, PreviewImportRequest { files: file(&bad), week: 2 }).unwrap().report.unwrap();
    let errors = Vec::from_iter(report.errors.iter().map(|it| (&*it.row, &*it.reason, &*it.cell)));
    assert_eq!(
        (errors, report.difference_count),
        (vec![("4", "IMPOSSIBLE_SCORE", "400"), ("5", "UNKNOWN_NAME", "Zé")], 0)
    );
    let refusal = call!(league, import_files, ImportFilesRequest { files: file(&bad), week: 2 });
    assert!(refusal.as_ref().unwrap_err().message().starts_with("night.csv:4: \"400\" is not a game"));
    assert_eq!((refused(refusal).1, league.get().await.revision), ("MALFORMED_FILE".into(), 1));

    let report =
        call!(league, preview_import, PreviewImportRequest { files: file(night), week: 2 }).unwrap().report.unwrap();
    let columns = Vec::from_iter(report.headers[0].columns.iter().map(ColumnReading::column));
    assert_eq!(columns, [Column::Lane, Column::Name, Column::Game, Column::Unspecified]);
    assert_eq!((&*report.names[0].written, &*report.names[0].name, report.difference_count), ("ANA", "Ana", 4));
    let done = call!(league, import_files, ImportFilesRequest { files: file(night), week: 2 }).unwrap();
    assert_eq!((done.revision, done.report), (2, Some(report)));
    let again = call!(league, import_files, ImportFilesRequest { files: file(night), week: 2 }).unwrap();
    assert_eq!((again.revision, again.report.unwrap().difference_count), (2, 0));

    let mut files = Vec::new();
    for (kind, format) in
        [(FileKind::Rules, FileFormat::Tsv), (FileKind::Roster, FileFormat::Csv), (FileKind::Scores, FileFormat::Xlsx)]
    {
        files.extend(
            call!(league, export_file, ExportFileRequest { kind: kind.into(), format: format.into() }).unwrap().file,
        );
    }
    assert_eq!(Vec::from_iter(files.iter().map(|file| &*file.name)), ["rules.tsv", "roster.csv", "scores.xlsx"]);
    let copy = Stored::create(&server, Season::default()).await;
    call!(copy, import_files, ImportFilesRequest { files: files }).unwrap();
    assert_eq!(copy.get().await.results, league.get().await.results);
}
