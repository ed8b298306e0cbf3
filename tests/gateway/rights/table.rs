//! Who may make each call and see each page, beside staff, who may do everything.

use self::Who::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Who {
    Token,
    StaffKey,
    Reader,
    /// Of the lane that `{session}` is on.
    Tablet,
    OtherTablet,
    Sensor,
    OtherSensor,
    /// Of `{session}`.
    Guest,
    /// Of `{table}`.
    TableGuest,
    /// With the read-only key of `{closed}`.
    Viewer,
    /// With the private link of `{bowler}`.
    Bowler,
    Stranger,
}

pub(super) const STAFF: &[Who] = &[Token, StaffKey];
const ANYONE: &[Who] = &[Reader, Tablet, OtherTablet, Sensor, OtherSensor, Guest, TableGuest, Viewer, Bowler, Stranger];
const PARTY: &[Who] = &[Guest, Tablet];

/// A service, some of its methods, who may call them, and the request's fields. Ids that are left out are filled in.
pub(super) const CALLS: &[(&str, &str, &[Who], &str)] = &[
    ("ScoringService", "ScoreFrames BatchScoreFrames", ANYONE, ""),
    ("VenueService", "GetVenue WatchVenue", ANYONE, ""),
    ("VenueService", "GetGuestKey", &[Tablet], r#""tableId": null"#),
    ("VenueService", "GetGuestKey", &[], r#""sessionId": null"#),
    ("LaneSessionService", "GetSession GetGame WatchSession GetLane WatchLane GetOverview WatchOverview", ANYONE, ""),
    ("LaneSessionService", "GetSession GetGame WatchSession", &[Reader, Viewer], r#""sessionId": "{closed}""#),
    ("LaneSessionService", "ListSessions ListChanges", &[Reader], ""),
    ("LaneSessionService", "RecordRoll", &[Guest, Tablet, Sensor], ""),
    ("LaneSessionService", "RecordRoll", &[Guest, Tablet, Sensor], r#""sessionId": null, "lane": 1"#),
    (
        "LaneSessionService",
        "RecordRoll",
        &[Guest, Tablet, Sensor],
        r#""sessionId": null, "lane": 1, "bowlTime": "{now}""#,
    ),
    ("LaneSessionService", "RecordRoll UndoRoll", &[], r#""sessionId": "{closed}""#),
    ("LaneSessionService", "UndoRoll StartNextGame", PARTY, ""),
    ("LaneSessionService", "UndoRoll", PARTY, r#""sessionId": null, "lane": 1"#),
    ("LaneSessionService", "CorrectFrame RemovePlayer", PARTY, r#""playerId": "{player}""#),
    ("LaneSessionService", "UpdatePlayer", PARTY, r#""playerId": "{player}", "name": "Bia""#),
    ("LaneSessionService", "AddPlayer", PARTY, r#""player": {"name": "Bia"}"#),
    ("LaneSessionService", "OpenSession SetGamesBought MoveSession CloseSession", &[], ""),
    ("LaneControlService", "GetUsage ListUsage", &[Reader], ""),
    ("LaneControlService", "ReorderPlayers", PARTY, r#""playerIds": ["{player}"]"#),
    ("LaneControlService", "PutPlayerUp", PARTY, r#""playerId": "{player}""#),
    ("LaneControlService", "HandOverFrame", PARTY, r#""playerId": "{player}", "toPlayerId": "{player}""#),
    ("LaneControlService", "SubstitutePlayer", PARTY, r#""playerId": "{player}", "substitute": {"name": "Bia"}"#),
    ("LaneControlService", "UpdateSessionOptions", PARTY, r#""noLastPlace": true"#),
    ("LaneControlService", "UpdateSessionOptions", &[], r#""limitedGuests": false"#),
    ("LaneControlService", "AddMinutes AddGames StopClock StartClock BlockLane UnblockLane", &[], ""),
    ("LaneControlService", "ParkSession SwapSessions ResumeSession", &[], ""),
    ("MatchService", "SetPractice", PARTY, ""),
    ("MatchService", "GetMatchSheet", &[Reader], ""),
    ("MatchService", "OpenMatch SetMatchTerms", &[], ""),
    ("SensorService", "BatchRecordRolls", &[Sensor], r#""lane": 1"#),
    ("ErasureService", "ErasePerson", &[], ""),
    ("FeedService", "ListEvents WatchEvents", &[Reader], ""),
    ("BoardGameService", "ReplayGame GetTable ExportTable WatchTable GetOverview WatchOverview", ANYONE, ""),
    ("BoardGameService", "RollDie UndoDie", &[TableGuest], ""),
    ("BoardGameService", "ListTables", &[Reader], ""),
    ("BoardGameService", "CreateTable EndTable", &[], ""),
    ("DeskService", "GetNotices WatchNotices", ANYONE, ""),
    ("DeskService", "GetBoard WatchBoard GetReservation GetTimeline ListFreeTimes CheckStay GetGroup", &[Reader], ""),
    ("DeskService", "GetBill GetDayReport ListBills GetPrices GetSettings", &[Reader], ""),
    ("DeskService", "CreateReservation UpdateReservation CancelReservation MarkNoShow SeatReservation", &[], ""),
    ("DeskService", "JoinWaitingList LeaveWaitingList SeatWaitingParty OpenGroup SetPrices UpdateSettings", &[], ""),
    ("DeskService", "AddExtra RemoveExtra SetDiscount RecordPayment RecordRefund", &[], ""),
    ("LeagueService", "ScoreSeason ListLeagues", ANYONE, ""),
    ("LeagueService", "GetLeague WatchLeague", ANYONE, r#""leagueId": "{published}""#),
    ("LeagueService", "GetMatchPoints WatchMatchPoints", ANYONE, r#""reference": "{published}.1.1""#),
    ("LeagueService", "GetMatchPoints WatchMatchPoints", &[Reader], r#""reference": "{league}.1.1""#),
    ("LeagueService", "GetLeague WatchLeague WatchDates ListChanges ExportFile", &[Reader], ""),
    ("LeagueService", "CreateLeague UpdateLeague StartNextSeason SetTeam RemoveTeam SetBowler RemoveBowler", &[], ""),
    ("LeagueService", "MergeBowlers MakeSchedule SkipDate SetWeek RemoveWeek RecordMatch PreviewMatch", &[], ""),
    ("LeagueService", "PostponeMatch StartMatch StartWeek PreviewImport ImportFiles", &[], ""),
    ("BowlerService", "GetBowler GetFigures ListGames", &[Reader, Bowler], ""),
    ("BowlerService", "ListBowlers", &[Reader], ""),
    ("BowlerService", "CreateBowler UpdateBowler MergeBowlers RemoveBowler", &[], ""),
];

/// Addresses, and who may see them. `{none}` is the id of nothing.
pub(super) const PAGES: &[(&str, &[Who])] = &[
    ("/openapi.json", ANYONE),
    ("/ /assets/{logo} /live?follow=clock /sign-in POST/sign-out /lanes/{lane} /lanes/{lane}/keypad", ANYONE),
    ("/sessions/{session} /sessions/{session}/keypad /sessions/{session}/scores.csv /panels/players/{session}", ANYONE),
    ("/panels/wrong-turn/{session}?game=1&player={player}&frame=1", ANYONE),
    ("/panels/correction/{session}?game=1&player={player}&frame=1", ANYONE),
    ("/panels/share/{session}", PARTY),
    ("/panels/guest-link/{session}", &[Tablet]),
    ("/sessions/{closed} /sessions/{closed}/scores.csv", &[Reader, Viewer]),
    ("/metrics /sessions /sessions.csv /sessions/{session}/history /tables", &[Reader]),
    ("/sessions/{session}/slip /panels/open-lane/{lane} /panels/blocked/{lane} /panels/manage/{session}", &[]),
    ("/erase /panels/resume/{closed} /panels/close-finished /panels/damaged-lane/{lane}", &[]),
    ("/tables/{table} /tables/{table}/{file}", ANYONE),
    ("/panels/start-table /panels/invite/{table} /panels/damaged-table/{table}", &[]),
    ("/reservations /groups/{none} /panels/book /panels/reservation/{none} /panels/move-reservation/{none}", &[Reader]),
    ("/panels/join /panels/waiting/{none} /panels/open-group /panels/bill/{session} /settings", &[Reader]),
    ("/report /report/totals.csv /report/bills.csv /report/lanes.csv", &[Reader]),
    ("/leagues /leagues/{published} /leagues/{published}/schedule", ANYONE),
    ("/leagues/{league} /leagues/{league}/highs /leagues/{league}/recaps /leagues/{league}/schedule", &[Reader]),
    ("/leagues/{league}/bowler /leagues/{league}/history /leagues/{league}/export?kind=roster", &[Reader]),
    ("/leagues/new /leagues/{league}/scores /leagues/{league}/night /leagues/{league}/teams", &[]),
    ("/leagues/{league}/settings /leagues/{league}/files POST/panels/league-import /panels/league-team/{league}", &[]),
    ("/panels/league-bowler/{league} /panels/league-schedule/{league} /panels/league-week/{league}", &[]),
    ("/panels/league-date/{league} /panels/league-postpone/{league}", &[]),
    ("/bowlers", &[Reader]),
    ("/bowlers/{bowler}", &[Reader, Bowler]),
    (
        "/panels/new-bowler /panels/rename-bowler/{bowler} /panels/merge-bowler/{bowler} /panels/bowler-link/{bowler}",
        &[],
    ),
];
