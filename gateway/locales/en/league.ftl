### A league's sheets, which its bowlers see.

league = League
leagues = Leagues
league-service = The league service
past-leagues = Past leagues
unnamed-league = League with no name
archived = Archived
not-published = Not published
league-standings = Standings
schedule = Schedule
recaps = Recaps
highs = Highs
latest = Latest
and-games-since = , and any games since
week = Week
week-number = Week { $week }
team = Team
team-number = Team { $team }
substitutes = Substitutes
vacant = Vacant
bye = Bye
forfeits = Forfeit
postponed = Postponed
position-round = Position round
starts-part = Begins a part
part-from = Part { $part }, from week { $week }
whole-year = The whole year
whole-season = The whole season
bowled-on = Bowled on { $lanes }
results-of = Results of week { $week }
next-lanes = Next lanes
my-next-lanes = My next lanes
lanes-pair = Lanes { $pair }
against = against
you-start-on = You start on lane { $lane }.
by-standings-so-far = That is by the standings so far, and may change.
in-place = Place { $place }
my-team = My team
choose-my-team = Choose my team
all-teams = All teams
no-matches = No matches.
no-schedule = There is no schedule yet.
league-points = Points
pts = Pts
points-won = Won
points-lost = Lost
unearned = Unearned
avg = Avg
new-avg = New avg
hcp = Hcp
gms = Gms
with-hcp = With hcp
to-raise = Raise
to-drop = Drop
to-raise-hint = The series that raises the average
to-drop-hint = The series that drops the average
roster-key = bk: an entering average. Raise and drop: the next series that moves the true average by a pin.
games-key = a: absent. i: a partial game. v: a vacant place. None of them counts in an average.
highs-key = Only bowled games count for a bowler, and with handicap only once they have { $games } games.
high-game = High game
high-series = High series
raises-with = A series of { $series } raises the true average from { $average }.
trend-key = The line is the average after each week, and the dots are the games.
captain-signs = Captain’s signature
how-worked-out = How it was worked out
why-average =
    { $source ->
        [AVERAGE_SOURCE_TYPED] typed by the secretary.
        [AVERAGE_SOURCE_ENTERING] the entering average, with only { $games } games before.
        [AVERAGE_SOURCE_EARLIER_WEEKS] { $pins } pins in { $games } earlier games.
        [AVERAGE_SOURCE_OWN_GAMES] this night’s own games, for want of earlier ones.
       *[other] the vacancy score, for want of an average.
    }
why-point =
    { $outcome ->
        [OUTCOME_WON] { $score } beat { $against }.
        [OUTCOME_TIED] { $score } tied with { $against }.
        [OUTCOME_LOST] { $score } lost to { $against }.
        [OUTCOME_EARNED] with no opponent, { $score } reached { $against }.
       *[other] with no opponent, { $score } fell short of { $against }.
    }
high-name =
    { $kind ->
        [HIGH_KIND_TEAM_GAME] Team game
        [HIGH_KIND_TEAM_SERIES] Team series
        [HIGH_KIND_TEAM_HANDICAP_GAME] Team game, with hcp
        [HIGH_KIND_TEAM_HANDICAP_SERIES] Team series, with hcp
        [HIGH_KIND_BOWLER_GAME] Game
        [HIGH_KIND_BOWLER_SERIES] Series
        [HIGH_KIND_BOWLER_HANDICAP_GAME] Game, with hcp
        [HIGH_KIND_BOWLER_HANDICAP_SERIES] Series, with hcp
        [HIGH_KIND_AVERAGE] Average
       *[other] Most improved
    }
