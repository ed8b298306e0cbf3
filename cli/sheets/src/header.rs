//! Tells a header from other rows, and finds its columns.

use std::collections::BTreeSet;

use crate::{
    column::Column,
    text::{is_date, quoted},
};

const FRAMES: u8 = 10;

/// A column after its numbers: those of its frame or ball, and of its box.
type Numbered = ((u8, u8), usize);

pub(crate) struct Header {
    pub(crate) names: Vec<String>,
    pub(crate) balls: Balls,
    pub(crate) discipline: Option<usize>,
    pub(crate) total: Option<usize>,
    pub(crate) bowler: Vec<usize>,
    pub(crate) labels: Vec<usize>,
}

/// The columns that hold the balls.
pub(crate) enum Balls {
    /// For each frame, those of its marks: its own, and any without a name after it.
    Frames(Vec<Vec<usize>>),
    /// For each frame, one for each of its balls.
    Boxes(Vec<Vec<usize>>),
    /// One for each ball, with nothing to say where the frames end.
    Run(Vec<usize>),
    /// The whole game, in whichever of these has the most. Beside `marks`, `frames` may be their number.
    Game(Vec<usize>),
}

impl Header {
    /// `None` if the row is no header, and an error if it is one whose layout cannot be told.
    pub(crate) fn read(cells: &[&str]) -> Option<Result<Self, String>> {
        let columns = Vec::from_iter(cells.iter().map(|name| Column::named(name)));
        if cells.iter().any(|cell| is_date(cell)) {
            return None;
        }
        let balls = match balls(&columns, cells)? {
            Ok(balls) => balls,
            Err(cause) => return Some(Err(cause)),
        };
        let find = |wanted| columns.iter().rposition(|&column| column == wanted);
        let (discipline, total) = (find(Column::Discipline), find(Column::Scratch).or_else(|| find(Column::Total)));
        let taken = BTreeSet::from_iter(balls.columns());
        let is_label = |&at: &usize| !taken.contains(&at) && ![discipline, total].contains(&Some(at));
        let labels = (0..cells.len()).filter(is_label).collect();
        let bowler = positions(&columns, Column::Name).collect();
        Some(Ok(Self { names: names(cells), balls, discipline, total, bowler, labels }))
    }

    pub(crate) fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }
}

impl Balls {
    pub(crate) fn columns(&self) -> Vec<usize> {
        match self {
            Self::Frames(frames) | Self::Boxes(frames) => frames.concat(),
            Self::Run(columns) | Self::Game(columns) => columns.clone(),
        }
    }
}

/// The most detailed of the layouts that the names give. Beside a box for each ball, `F1` is the frame's score.
fn balls(columns: &[Column], cells: &[&str]) -> Option<Result<Balls, String>> {
    let numbered = |number: fn(Column) -> Option<(u8, u8)>| {
        let mut found = Vec::from_iter(columns.iter().zip(0..).filter_map(|(&each, at)| Some((number(each)?, at))));
        found.sort_unstable();
        // Programs count from 0.
        let ((major, minor), _) = found.first().copied().unwrap_or_default();
        let from_one = |number: u8, first| number.saturating_add(u8::from(first == 0));
        Vec::from_iter(found.into_iter().map(|((one, other), at)| ((from_one(one, major), from_one(other, minor)), at)))
    };
    let mut boxes = numbered(|column| if let Column::Box(frame, ball) = column { Some((frame, ball)) } else { None });
    // Without letters, `1 1` and `1-2` are as likely a frame's balls, unless they go on through a game.
    let is_lettered = |at: usize| cells.get(at).is_some_and(|name| name.contains(char::is_alphabetic));
    let is_whole = boxes.len() >= 20;
    boxes.retain(|&((frame, _), at)| is_whole || frame == FRAMES || is_lettered(at));
    let run = numbered(|column| if let Column::Ball(ball) = column { Some((ball, 1)) } else { None });
    let frames = numbered(|column| if let Column::Frame(frame) = column { Some((frame, 1)) } else { None });
    let bare = numbered(|column| if let Column::Number(number) = column { Some((number, 1)) } else { None });
    let fill = Vec::from_iter(positions(columns, Column::Fill));

    // Among marks, `F1` is a foul and a 1, and `1/1` a spare, so one such cell makes no header.
    let has = |found: &[Numbered], wanted| found.iter().any(|&(numbers, _)| numbers == wanted);
    let begins = |found: &[Numbered]| has(found, (1, 1)) && has(found, (2, 1));
    let is_counted = bare.len() >= 9 && bare.iter().zip(1..=u8::MAX).all(|(&((number, _), _), at)| number == at);
    // Only the tenth may be cut into boxes.
    let with_boxes = |frames: &[Numbered]| {
        let others = boxes.iter().filter(|&&((frame, _), _)| !has(frames, (frame, 1)));
        Vec::from_iter(frames.iter().chain(others).copied())
    };
    let as_frames = |found: &[_]| Ok(Balls::Frames(with_unnamed(by_frame(found, &fill, columns, cells)?, columns)));
    let games = Vec::from_iter(positions(columns, Column::Game));
    // Balls that count only to three, over and over, name the boxes of a header above.
    let (is_one_frame, is_run) =
        (begins(&run) && run.len() <= 3, begins(&run) && run.last().is_some_and(|&((ball, _), _)| ball > 3));
    let (has_frame, has_round) = (columns.contains(&Column::FrameNumber), columns.contains(&Column::Round));
    Some(if has(&boxes, (1, 1)) && has(&boxes, (1, 2)) {
        by_frame(&boxes, &fill, columns, cells).map(Balls::Boxes)
    } else if is_run {
        in_order(&run, cells).map(|run| Balls::Run([run.concat(), fill].concat()))
    } else if begins(&with_boxes(&frames)) {
        as_frames(&with_boxes(&frames))
    } else if is_counted && bare.len() > usize::from(FRAMES) + 2 {
        in_order(&bare, cells).map(|run| Balls::Run(run.concat()))
    } else if is_counted {
        as_frames(&with_boxes(&bare))
    } else if is_one_frame && (has_frame || has_round) || has_frame && !games.is_empty() {
        Err("the sheet has a row for each frame; give each game one row, with a column for each frame or ball".into())
    } else if is_one_frame {
        in_order(&run, cells).map(|run| Balls::Run(run.concat()))
    } else {
        Ok(Balls::Game(Some(games).filter(|games| !games.is_empty())?))
    })
}

/// The columns of each frame. Those of an eleventh and a twelfth frame hold the tenth's fill balls.
fn by_frame(found: &[Numbered], fill: &[usize], columns: &[Column], cells: &[&str]) -> Result<Vec<Vec<usize>>, String> {
    let mut frames = in_order(found, cells)?;
    let next = frames.iter().flatten().max().map_or(0, |last| last + 1);
    if frames.len() == 9 && columns.get(next) == Some(&Column::Other) {
        let name = quoted(cells.get(next).copied().unwrap_or_default());
        return Err(format!("the header names nine frames and then {name}; name the tenth like the others"));
    }
    let later = frames.split_off(frames.len().min(FRAMES.into()));
    if let Some(tenth) = frames.get_mut(usize::from(FRAMES) - 1) {
        tenth.extend(later.iter().flatten().chain(fill));
    }
    Ok(frames)
}

/// Groups columns by their first number. Both numbers must count up from 1.
fn in_order(found: &[Numbered], cells: &[&str]) -> Result<Vec<Vec<usize>>, String> {
    let mut groups = Vec::<Vec<usize>>::new();
    for &((major, minor), at) in found {
        let count = groups.len();
        match groups.last_mut() {
            Some(group) if usize::from(major) == count && usize::from(minor) == group.len() + 1 => group.push(at),
            _ if usize::from(major) == count + 1 && minor == 1 => groups.push(vec![at]),
            _ => {
                let name = quoted(cells.get(at).copied().unwrap_or_default());
                return Err(format!(
                    "the column {name} is repeated, or one before it is missing; number them from 1, once"
                ));
            }
        }
    }
    Ok(groups)
}

/// A name that was merged over a frame's boxes is saved in the first of them.
fn with_unnamed(mut frames: Vec<Vec<usize>>, columns: &[Column]) -> Vec<Vec<usize>> {
    for frame in &mut frames {
        let after = frame.last().map_or(0, |last| last + 1);
        frame.extend((after..after + 2).take_while(|&at| columns.get(at).is_none_or(|&next| next == Column::Unnamed)));
    }
    frames
}

fn positions(columns: &[Column], wanted: Column) -> impl Iterator<Item = usize> {
    columns.iter().zip(0..).filter(move |(column, _)| **column == wanted).map(|(_, at)| at)
}

/// One that is empty or was already used gets its place.
fn names(cells: &[&str]) -> Vec<String> {
    let mut used = BTreeSet::new();
    let name = |(name, place): (&&str, usize)| match used.insert(name.to_string()) && !name.is_empty() {
        true => name.to_string(),
        false => format!("column {place}"),
    };
    cells.iter().zip(1..).map(name).collect()
}
