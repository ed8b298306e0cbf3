//! A match as one lane of its pair shows it.

use std::time::Duration;

use boliche_proto::{
    lane::v1::{Fixture, MatchSide, Session},
    league::v1::{GetMatchPointsRequest, GetMatchPointsResponse, SideResult},
};
use tokio::time::timeout;

use super::{sheet::Sheet, text::Lang, visit::Visit};

/// A ball must not wait for the points.
const POINTS_TIMEOUT: Duration = Duration::from_millis(300);

pub(super) struct Pair {
    pub(super) lane: i32,
    pub(super) other_lane: i32,
    pub(super) name: String,
    pub(super) practice: bool,
    /// What the page follows beside its lane or its session.
    pub(super) subject: String,
    pub(super) teams: Vec<Team>,
}

pub(super) struct Team {
    pub(super) name: String,
    pub(super) side: MatchSide,
    pub(super) sheet: Sheet,
    /// Over the other side in this game, with its sign, if both bowl and neither forfeits.
    pub(super) margin: Option<String>,
    /// What it has won in all, and then in each game and the series. `None` while the league does not answer.
    pub(super) points: Option<(String, Vec<Won>)>,
}

pub(super) struct Won {
    /// 0 for the series.
    pub(super) game: i32,
    /// `None` until it is decided.
    pub(super) points: Option<String>,
}

impl Visit {
    /// `None` if the match has no league here, or that does not answer at once.
    pub(super) async fn league_match(&self, fixture: &Fixture) -> Option<GetMatchPointsResponse> {
        let (mut leagues, reference) =
            (self.site.has_leagues.then(|| self.api().leagues())?, fixture.reference.clone());
        Some(
            timeout(POINTS_TIMEOUT, leagues.get_match_points(GetMatchPointsRequest { reference }))
                .await
                .ok()?
                .ok()?
                .into_inner(),
        )
    }
}

impl Lang {
    pub(super) fn side_name(self, side: &MatchSide) -> String {
        if side.name.is_empty() { self.team_number(side.key.as_str()) } else { side.name.clone() }
    }
}

/// Leaves in a match's session only the turn, the undo and the revision of one lane, as if it were open play there.
pub(super) fn narrow(session: &mut Session, lane: i32) {
    let Some(fixture) = &mut session.fixture else { return };
    fixture.lanes.retain(|own| own.number == lane);
    let own = fixture.lanes.first().cloned().unwrap_or_default();
    (session.can_undo, session.guests_can_undo) = (own.next_undo.is_some(), own.guests_can_undo);
    (session.revision, session.next_undo) = (own.revision, own.next_undo);
}

impl Pair {
    /// `None` for open play.
    pub(super) async fn of(visit: &Visit, session: &Session, lane: i32) -> Option<Self> {
        let fixture = session.fixture.as_ref()?;
        let (lang, result) = (visit.lang, visit.league_match(fixture).await.and_then(|reply| reply.result));
        let counts = |side: &&MatchSide| !side.player_ids.is_empty() && !side.forfeit;
        let scored = |side: &MatchSide| result.as_ref()?.sides.iter().find(|it| it.team.to_string() == side.key);
        let sides = Vec::from_iter(fixture.sides.iter().map(|side| as_recorded(side, scored(side), session)));
        let mut whole = Sheet::current(session);
        let team = |side: &MatchSide| {
            let rows = whole.rows.extract_if(.., |row| side.player_ids.contains(&row.line.player_id)).collect();
            let sheet = Sheet { rows, ..whole };
            let other = sides.iter().filter(counts).find(|other| other.key != side.key && counts(&side));
            let points = scored(side).map(|it| won(lang, it, session.games_bought));
            let margin = other.map(|other| signed(side.total - other.total));
            Team { name: lang.side_name(side), side: side.clone(), sheet, margin, points }
        };
        Some(Self {
            lane,
            other_lane: if lane == session.lane { lane + 1 } else { session.lane },
            name: fixture.name.clone(),
            practice: fixture.practice,
            subject: if visit.site.has_leagues { subject(fixture) } else { String::new() },
            teams: sides.iter().map(team).collect(),
        })
    }

    /// The side that started on this lane in the first game, so that the two screens show the whole match.
    pub(super) fn own_team(&self) -> Option<&Team> {
        let own = self.teams.get(usize::from(self.lane > self.other_lane));
        own.into_iter().chain(&self.teams).find(|team| !team.sheet.rows.is_empty())
    }

    pub(super) fn team_of(&self, player_id: &str) -> Option<&Team> {
        self.teams.iter().find(|team| team.side.player_ids.iter().any(|id| id == player_id))
    }
}

/// With the league's totals for the games that are over, since the secretary may have changed them.
fn as_recorded(side: &MatchSide, scored: Option<&SideResult>, session: &Session) -> MatchSide {
    let (game, is_over) = session.game.as_ref().map_or((0, false), |game| (game.number, game.complete));
    let recorded = || {
        let totals = &scored.filter(|scored| !scored.forfeit)?.totals;
        let (earlier, later) = totals.split_at_checked(usize::try_from(game - 1).ok()?)?;
        let total = later.first().copied().filter(|_| is_over).unwrap_or(side.total);
        Some((total, total + earlier.iter().sum::<i32>()))
    };
    let (total, series_total) = recorded().unwrap_or((side.total, side.series_total));
    MatchSide { total, series_total, ..side.clone() }
}

/// Empty for a reference that no league gave.
fn subject(fixture: &Fixture) -> String {
    let name = format!("match:{}", fixture.reference);
    if super::live::Subject::parse(&name).is_some() { name } else { String::new() }
}

fn signed(pins: i32) -> String {
    match pins {
        0 => "0".to_owned(),
        1.. => format!("+{pins}"),
        _ => format!("−{}", pins.unsigned_abs()),
    }
}

fn won(lang: Lang, side: &SideResult, games: i32) -> (String, Vec<Won>) {
    let each = (1..=games).chain([0]).map(|game| Won { game, points: lang.won_in(side, game) });
    (lang.points(side.points_won), each.collect())
}

impl Lang {
    pub(super) fn points(self, points: f64) -> String {
        self.with_decimal_mark(&((points * 1_000.0).round() / 1_000.0).to_string())
    }

    /// What a side has won in a game, or with 0 in the series, its bowlers' points included.
    pub(super) fn won_in(self, side: &SideResult, game: i32) -> Option<String> {
        let awards = side.awards.iter().filter(|award| award.game == game);
        awards.map(|award| award.points).reduce(|a, b| a + b).map(|won| self.points(won))
    }
}
