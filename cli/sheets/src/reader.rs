//! Goes through a file's rows, and tells titles, headers and games apart.

use std::{io::Read, mem, sync::Arc};

use boliche_scoring::Game;
use boliche_table::{Error, MAX_ROW_BYTES, Place, Row, Table, TooLong};

use crate::{Entry, Failure, Options, Scored, bare, doubtful::Doubtful, headed, header::Header};

/// The games of a file. A text file's rows are read as they come.
pub struct Sheets<'a> {
    table: Table<'a>,
    options: Options,
    sheet: Sheet,
    ready: Vec<Entry>,
    /// The sheets that have no header or game, and why. Beside one that does, they are taken for notes.
    untold: Vec<(Place, String)>,
    has_games: bool,
    has_ended: bool,
}

/// What is known of the sheet that is being read. A text file is one sheet.
#[derive(Default)]
struct Sheet {
    name: Option<Arc<str>>,
    header: Option<Header>,
    doubtful: Doubtful,
    has_games: bool,
    is_given_up: bool,
}

impl<'a> Sheets<'a> {
    /// Opens CSV, TSV, xlsx or plain lines. `input` needs no buffer.
    pub fn open(input: impl Read + Send + 'a, options: Options) -> Result<Self, Error> {
        let (table, sheet, ready) = (Table::open(input)?, Sheet::default(), Vec::new());
        Ok(Self { table, options, sheet, ready, untold: Vec::new(), has_games: false, has_ended: false })
    }

    /// What the next row or rows come to: often one game, and perhaps nothing. `None` after the last.
    pub fn read(&mut self) -> Result<Option<Vec<Entry>>, Error> {
        if self.has_ended {
            return Ok(None);
        }
        match self.table.read()? {
            Some(Ok(row)) => {
                self.turn_to(&row.place);
                if !self.sheet.is_given_up {
                    self.take(row);
                }
            }
            Some(Err(TooLong(place))) => {
                let cause = format!("the row is longer than {MAX_ROW_BYTES} bytes; give one game a row");
                self.ready.push(Entry::Error(place, cause));
            }
            None => self.end(),
        }
        // The rest of a text file, which may never end, has nothing more to say.
        if self.sheet.is_given_up && self.sheet.name.is_none() {
            self.end();
        }
        Ok(Some(mem::take(&mut self.ready)))
    }

    /// Whether the next read may have to wait for input.
    pub fn may_wait(&self) -> bool {
        self.table.may_wait()
    }

    fn turn_to(&mut self, place: &Place) {
        if place.sheet != self.sheet.name {
            self.settle();
            self.sheet = Sheet { name: place.sheet.clone(), ..Sheet::default() };
        }
    }

    fn end(&mut self) {
        self.settle();
        let entry = if self.has_games { Entry::Warning } else { Entry::Error };
        self.ready.extend(self.untold.drain(..).map(|(place, cause)| entry(place, cause)));
        self.has_ended = true;
    }

    fn take(&mut self, row: Row) {
        let outcome = match &self.sheet.header {
            _ if self.is_comment(&row) => return,
            Some(header) => headed::read(self.options, header, &row),
            None => bare::read(self.options, &row, !self.sheet.has_games).map(Some),
        };
        let failure = match outcome {
            Ok(Some(scored)) if !is_all_fouls(&scored.game) || self.header_in(&row).is_none() => {
                return self.accept(row, scored);
            }
            other => other.err(),
        };
        let totals = "the frames' columns hold running totals, which do not tell the balls; give marks or counts";
        match (self.header_in(&row), failure) {
            (Some(Ok(header)), _) => self.adopt(header),
            (None, None) => {}
            (None, Some(Failure::RunningTotals)) if self.sheet.has_games => {}
            (None, Some(Failure::RunningTotals)) => self.give_up(row.place, totals.into()),
            (None, Some(Failure::Layout(cause))) | (Some(Err(cause)), _) => self.give_up(row.place, cause),
            (None, Some(Failure::Row(cause))) => {
                let is_top = self.is_at_top();
                if !self.sheet.doubtful.hold(self.options, row, cause, is_top) {
                    self.ready.extend(self.sheet.doubtful.errors());
                } else if self.sheet.doubtful.is_full() {
                    self.settle();
                }
            }
        }
    }

    fn is_at_top(&self) -> bool {
        !self.sheet.has_games && self.sheet.header.is_none()
    }

    /// A header may come at any row, since files get joined together.
    fn header_in(&self, row: &Row) -> Option<Result<Header, String>> {
        let header = Header::read(&row.cells())?;
        let is_sure = match (&header, &self.sheet.header) {
            _ if self.is_at_top() => true,
            // Further down it takes more: `Marks` may be a bowler who did not come, and `F0,F1` a slip among fouls.
            (Ok(new), old) => {
                new.balls.columns().len() >= 10
                    || !new.bowler.is_empty()
                    || old.as_ref().is_some_and(|old| old.names == new.names)
            }
            (Err(_), old) => old.is_some(),
        };
        is_sure.then_some(header)
    }

    /// Some programs start a header with `#`, and a row's first cell may be `#1` or a spreadsheet's `#N/A`.
    fn is_comment(&self, row: &Row) -> bool {
        let Some(rest) = row.text.trim_start_matches([' ', '\t', '"']).strip_prefix('#') else { return false };
        let cells = row.cells();
        let is_failed_formula =
            |cell: &&str| *cell == "#N/A" || cell.ends_with(['!', '?']) && !cell.contains(char::is_lowercase);
        let is_cell = rest.starts_with(char::is_numeric) || cells.first().is_some_and(is_failed_formula);
        let may_be_header = cells.len() > 3 || rest.starts_with([',', ';', '\t', '"']);
        !(is_cell && cells.len() > 1 && self.sheet.header.is_some() || may_be_header && Header::read(&cells).is_some())
    }

    fn adopt(&mut self, header: Header) {
        if header.names.len() > 1 {
            self.table.keep_separator();
        }
        self.sheet.doubtful.drop_titles(self.options);
        self.ready.extend(self.sheet.doubtful.errors());
        self.sheet.header = Some(header);
    }

    fn accept(&mut self, row: Row, mut scored: Scored) {
        if self.is_at_top() {
            let width = (!scored.game.is_complete()).then(|| row.cells().len());
            match self.sheet.doubtful.take_unknown_header(self.options, width) {
                // Under names that mean nothing to us, the start of a game is more likely a row of other figures.
                Some(untold) if width.is_some() => return self.pass_over(untold),
                header => self.ready.extend(header.map(|(place, cause)| Entry::Warning(place, cause))),
            }
        }
        self.ready.extend(self.sheet.doubtful.errors());
        (self.has_games, self.sheet.has_games) = (true, true);
        let warning = scored.warning.take().map(|warning| Entry::Warning(row.place, warning));
        self.ready.extend([Entry::Game(Box::new(scored))].into_iter().chain(warning));
    }

    /// Decides on the doubtful rows, now that no header has followed them.
    fn settle(&mut self) {
        if !self.is_at_top() {
            self.ready.extend(self.sheet.doubtful.errors());
        } else if let Some(untold) = self.sheet.doubtful.sum_up(self.options) {
            self.pass_over(untold);
        }
    }

    fn pass_over(&mut self, untold: (Place, String)) {
        (self.sheet.doubtful, self.sheet.is_given_up) = (Doubtful::default(), true);
        self.untold.push(untold);
    }

    fn give_up(&mut self, place: Place, cause: String) {
        self.sheet.doubtful.drop_titles(self.options);
        self.ready.extend(self.sheet.doubtful.errors().chain([Entry::Error(place, cause)]));
        self.sheet.is_given_up = true;
    }
}

/// The names `F1,F2,F3` also read as marks.
fn is_all_fouls(game: &Game) -> bool {
    game.frames().all(|frame| frame.balls.first().is_some_and(|ball| ball.foul))
}
