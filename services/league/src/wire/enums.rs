//! The enums that the API has under the same names.

use boliche_proto::{league::v1 as api, scoring::v1 as scoring};

use crate::{files, rules};

macro_rules! same_names {
    ($ours:ty => $theirs:ty: $($name:ident)+) => {
        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                match value { $(<$ours>::$name => Self::$name,)+ }
            }
        }
    };
}

same_names!(rules::Discipline => scoring::Discipline: TenPin CurrentFrame Candlepin Duckpin FivePin);
same_names!(rules::AverageSource => api::AverageSource: Typed Entering EarlierWeeks OwnGames VacancyScore);
same_names!(rules::Outcome => api::Outcome: Won Tied Lost Earned Unearned);
same_names!(rules::HighKind => api::HighKind: TeamGame TeamSeries TeamHandicapGame TeamHandicapSeries BowlerGame
    BowlerSeries BowlerHandicapGame BowlerHandicapSeries Average MostImproved);
same_names!(rules::Subject => api::Subject: Name Published Archived Rule Team Bowler BowlerTeam Position EnteringAverage
    Carried BowlerId Week PositionRound StartsPart Match Postponed MatchDate Forfeit Line StartTimeOfDay Minutes);
same_names!(files::Kind => api::FileKind: Rules Roster Scores);

impl From<rules::Score> for api::ScoreKind {
    fn from(score: rules::Score) -> Self {
        match score {
            rules::Score::Bowled(_) => Self::Bowled,
            rules::Score::Absent => Self::Absent,
            rules::Score::Partial(_) => Self::Partial,
        }
    }
}

/// `None` for a number that names none.
pub(super) fn discipline(number: i32) -> Option<rules::Discipline> {
    let is_named =
        |&discipline: &rules::Discipline| number == 0 || number == scoring::Discipline::from(discipline) as i32;
    rules::Discipline::ALL.into_iter().find(is_named)
}

impl From<files::Column> for api::Column {
    fn from(column: files::Column) -> Self {
        macro_rules! by_name {
            ($($name:ident)+) => {
                match column { files::Column::Game(_) => Self::Game, $(files::Column::$name => Self::$name,)+ }
            };
        }
        by_name!(Name FirstName LastName Key TeamNumber Team Position EnteringAverage Average CarriedPins CarriedGames
            Week Date Lane Series TypedAverage FromGame Forfeit Postponed MatchDate PositionRound StartsPart Rule Value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_league_can_bowl_every_discipline() {
        assert!(boliche_runtime::disciplines().eq(rules::Discipline::ALL.map(scoring::Discipline::from)));
    }
}
