//! The part of a season and its results that a caller asks for, cut at the week where a reply would grow too large.

use boliche_proto::league::v1::{self as api, Detail};
use boliche_runtime::MAX_MESSAGE_BYTES;
use prost::Message;

use super::view;
use crate::rules::{Fault, MatchResult, Season, Week};

/// For the fields around the season and the results.
const WRAPPING_BYTES: usize = 256;
/// For the tag and the length of each match.
const FRAMING_BYTES: usize = 4;

#[derive(Clone)]
pub(crate) struct View {
    asked: api::View,
    detail: Detail,
}

impl View {
    pub(crate) fn new(asked: Option<api::View>) -> Result<Self, Fault> {
        let asked = asked.unwrap_or_default();
        for (field, week) in [("view.as_of_week", asked.as_of_week), ("view.from_week", asked.from_week)] {
            (week != 0).then(|| Week::check_number(field, week)).transpose()?;
        }
        let detail = match Detail::try_from(asked.detail) {
            Ok(Detail::Unspecified) => Detail::Lines,
            known => {
                known.map_err(|_| Fault::new("view.detail", "INVALID_VIEW", "is not one that this server knows"))?
            }
        };
        Ok(Self { asked, detail })
    }

    pub(crate) fn results(&self, season: &Season) -> api::Results {
        self.fill(season, None)
    }

    /// The season has the same matches as the results.
    pub(crate) fn season_and_results(&self, season: &Season) -> (api::Season, api::Results) {
        let mut shown = view::season_without_matches(season);
        let results = self.fill(season, Some(&mut shown));
        (shown, results)
    }

    fn fill(&self, season: &Season, mut shown: Option<&mut api::Season>) -> api::Results {
        let results = season.results(Some(self.asked.as_of_week).filter(|&week| week != 0));
        let mut reply = view::results_without_matches(&results, season);
        let mut size = WRAPPING_BYTES + reply.encoded_len() + shown.as_ref().map_or(0, |shown| shown.encoded_len());
        let wanted = Vec::from_iter(results.matches.iter().filter(|result| self.wants(result)));
        for week in wanted.chunk_by(|a, b| a.week.number == b.week.number) {
            let number = week.first().map_or(0, |first| first.week.number);
            let scored = Vec::from_iter(week.iter().map(|result| view::match_result(result, season, self.detail)));
            let entered = week.iter().filter(|_| shown.is_some());
            let entered =
                Vec::from_iter(entered.map(|result| view::one_match(result.entered, self.detail >= Detail::Lines)));
            let sizes = scored.iter().map(Message::encoded_len).chain(entered.iter().map(Message::encoded_len));
            size += sizes.map(|size| size + FRAMING_BYTES).sum::<usize>();
            if size > MAX_MESSAGE_BYTES {
                reply.more_from_week = number;
                break;
            }
            reply.matches.extend(scored);
            let mut weeks = shown.iter_mut().flat_map(|shown| &mut shown.weeks);
            if let Some(week) = weeks.find(|week| week.number == number) {
                week.matches = entered;
            }
        }
        reply
    }

    fn wants(&self, result: &MatchResult) -> bool {
        let api::View { from_week, team, ref bowler, .. } = self.asked;
        let mut lines = result.sides.iter().flat_map(|side| &side.entered.lines);
        self.detail != Detail::Standings
            && result.week.number >= from_week
            && (team == 0 || result.sides.iter().any(|side| side.team == team))
            && (bowler.is_empty() || lines.any(|line| line.bowler == *bowler))
    }
}
