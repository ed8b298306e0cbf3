//! Dates as people write them. Whether `01/02/2027` begins with its day is decided for all the scores at once.

use boliche_table::words;
use jiff::civil::Date;

/// In English and in Portuguese. Three letters or more of one will do.
const MONTHS: [&str; 12] = [
    "january janeiro",
    "february fevereiro",
    "march marco",
    "april abril",
    "may maio",
    "june junho",
    "july julho",
    "august agosto",
    "september setembro",
    "october outubro",
    "november novembro",
    "december dezembro",
];

/// From 1, if the text begins with a month's name.
pub(super) fn month(text: &str) -> Option<i16> {
    let word = words(text).into_iter().next().filter(|word| word.len() >= 3)?;
    (1..).zip(MONTHS).find(|(_, names)| names.split(' ').any(|name| name.starts_with(&word))).map(|found| found.0)
}

/// The ways of writing that fit every date so far.
#[derive(Clone, Copy)]
pub(super) struct Order {
    day_first: bool,
    month_first: bool,
}

impl Order {
    /// Rules out an order that makes a date impossible, and then one that fits the league's own dates worse.
    pub(super) fn of(texts: &[&str], known: &[Date]) -> Self {
        let all = Vec::from_iter(texts.iter().map(|text| readings(text)));
        let fit = |pick: fn(&[Option<Date>; 2]) -> Option<Date>| {
            let dates = Vec::from_iter(all.iter().filter_map(pick));
            let is_weekly =
                dates.windows(2).all(|pair| pair.first().map(|it| it.weekday()) == pair.last().map(|it| it.weekday()));
            (dates.len(), dates.iter().all(|date| known.contains(date)), is_weekly)
        };
        let (day_first, month_first) = (fit(|[day_first, _]| *day_first), fit(|[_, month_first]| *month_first));
        Self { day_first: day_first >= month_first, month_first: month_first >= day_first }
    }

    pub(super) fn could_read(text: &str) -> bool {
        readings(text) != [None; 2]
    }

    /// The error ends a sentence that begins with the text.
    pub(super) fn read(self, text: &str) -> Result<Date, &'static str> {
        let [day_first, month_first] = readings(text);
        match (day_first.filter(|_| self.day_first), month_first.filter(|_| self.month_first)) {
            (Some(one), Some(other)) if one != other => {
                Err("may begin with its day or its month; write it as 2027-01-31")
            }
            (one, other) => one.or(other).ok_or("is not a date, such as 2027-01-31"),
        }
    }
}

/// With the day first, and with the month first. They are the same where the text leaves no doubt.
fn readings(text: &str) -> [Option<Date>; 2] {
    let words = words(text);
    let month = words.iter().find_map(|word| month(word));
    let numbers = Vec::from_iter(words.iter().filter_map(|word| word.parse::<i16>().ok()));
    let date = |year: i16, month: i16, day: i16| {
        let year = if year < 100 { year + 2000 } else { year };
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok().filter(|_| (1900..3000).contains(&year))
    };
    match (month, &numbers[..]) {
        (Some(month), &[year @ (100..), day, ..] | &[day, year, ..]) => [date(year, month, day); 2],
        (None, &[year @ (100..), month, day, ..]) => [date(year, month, day); 2],
        (None, &[first, second, year, ..]) => [date(year, second, first), date(year, first, second)],
        _ => [None; 2],
    }
}
