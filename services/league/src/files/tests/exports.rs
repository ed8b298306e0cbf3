use boliche_table::Format;
use proptest::prelude::*;

use super::*;
use crate::rules::tests::properties::{any_season, config};

const FORMATS: [Format; 4] = [Format::Delimited(b','), Format::Delimited(b';'), Format::Delimited(b'\t'), Format::Xlsx];

fn exported(season: &Season, format: Format) -> Import {
    let file =
        |kind| File { name: "file".into(), content: boliche_table::write(export(season, kind, None), format).unwrap() };
    Import { files: [Kind::Scores, Kind::Roster, Kind::Rules].map(file).into(), ..Import::default() }
}

#[test]
fn no_cell_of_an_export_is_a_formula() {
    for file in exported(&any_season(1, false), FORMATS[0]).files {
        let text = String::from_utf8(file.content).unwrap();
        let mut cells = text.split([',', ';', '\n']).map(|cell| cell.trim_start_matches('"'));
        assert_eq!(cells.find(|cell| cell.starts_with(['=', '+', '-', '@'])), None);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, ..config() })]

    #[test]
    fn exports_read_back_to_the_same_season(seed: u64, format in 0..4_usize) {
        let season = any_season(seed, false);
        let files = exported(&season, FORMATS[format]);
        for mut read in [Season::default(), season.clone()] {
            prop_assert_eq!(files.apply(&mut read).errors, []);
            prop_assert_eq!(&read, &season);
        }
    }

    #[test]
    fn a_mangled_file_is_refused_or_gives_a_possible_season(seed: u64, cuts: [(u8, u16, u8); 3]) {
        let mut season = any_season(seed, false);
        let mut import = exported(&season, FORMATS[0]);
        for (file, at, byte) in cuts {
            let content = &mut import.files[usize::from(file % 3)].content;
            let at = usize::from(at) % content.len();
            content[at] = b"0129,,\nav\"-"[usize::from(byte % 11)];
        }
        if import.apply(&mut season).errors.is_empty() {
            prop_assert_eq!(season.check(), Ok(()));
        }
    }
}
