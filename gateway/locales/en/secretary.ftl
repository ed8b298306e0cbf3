### A league secretary's pages.

new-league = New league
new-league-hint = The rules first, then the teams and the schedule. All of it can be changed later.
create-league = Create the league
how-many-teams = How many teams
from-roster = From a file
step-rules = Choose the rules
step-teams = Add teams and bowlers
step-schedule = Make the schedule
step-publish = Publish it
your-name = Your name
your-name-hint = The history shows it beside your changes.
enter-scores = Enter scores
teams = Teams
files = Files
league-settings = Settings
edit = Edit
scratch = Scratch
percent-of = { $percent }% of { $base }
finer-rules = Averages, absences and byes
negative-hint = An average above the base gives a negative handicap
by-team-hint = Team handicap: only the side with the lower averages gets one
rules-hint = A change applies to every week, the past ones too.
system-name =
    { $system ->
        [four] 4 points
        [seven] 7 points
       *[other] 36 points, head to head
    }
rule-name =
    { $rule ->
        [discipline] Discipline
        [team-size] Bowlers a side
        [games] Games a match
        [handicap-base] Handicap base
        [handicap-percent] Handicap percent
        [handicap-cap] Most handicap
        [negative-handicap] Negative handicap
        [team-handicap] Team handicap
        [entering-games] Games on the entering average
        [absent-penalty] Absent: pins below average
        [vacancy-score] Score of a vacant place
        [forfeit-margin] No opponent: margin in pins
        [team-game-points] Team game
        [team-series-points] Team series
        [bowler-game-points] Bowler’s game
       *[other] Bowler’s series
    }
for-bowlers = For the bowlers
publish = Publish
unpublish = Stop publishing
publish-hint = Anyone who can reach this venue will see its standings, names and scores, with no sign-in.
league-link = The league’s page
next-season = Next season
next-season-hint = A new league with these rules and teams, in which everyone enters with the average that they would have next week.
start-next-season = Start next season
archive = Archive
unarchive = Take out of the archive
archive-hint = An archived league takes no changes, and is listed with the past ones.
add-team = Add team
add-bowler = Add bowler
import-roster = Import a roster
remove-team-hint = Its bowlers become substitutes, and its opponents get byes.
remove-bowler-hint = Only someone who is on no line can be removed.
entering-average = Entering average
roster-position = Place on the roster
carried-pins = Carried pins
carried-games = Carried games
merge-bowler = Listed twice?
merge-hint = Their games go to the other bowler, and this one is removed. It cannot be undone.
merge-into = The same person as
merge = Merge
make-schedule = Make the schedule
schedule-hint = Every team meets every other before any twice. Weeks with scores keep their matches, and the others get new ones.
weeks = Weeks
first-lane = First lane
first-date = First date
days-apart = Days apart
skipped-dates = Dates to skip
position-rounds = Weeks of position rounds
part-starts = Weeks that begin a new part
add-week = Add a week
skip-date = Skip this date
skip-date-hint = This week and each later one move on to the next date, with their matches.
odd-lane = Odd lane
by-standings = By the standings
pairings-hint = A row with no lane is left out. Only a position round can go by the standings.
week-has-scores = This week has scores, so its matches stay as they are.
postpone = Postpone
postpone-hint = Whenever it is bowled, it counts in week { $week }.
new-date = New date, if known
grid-key = Type a score, a for absent, v for vacant, or i and the pins for a partial game. Enter goes to the next game, the arrows move, and Ctrl+Enter saves. For a substitute, type the start of their name.
match-entered = Entered
not-saved = Not saved
discard = Discard
match-changed = Someone else, or the lanes, changed this match. Save again to replace their scores, or discard yours to see them.
bad-name = This fits no bowler, or more than one. Add a new one under Teams.
bad-game = Type 0 to { $perfect }, a, v, or i and the pins. A vacant line has only v.
game-gap = Fill in the earlier games first. Type a for an absent one.
who = Who and why
unsigned = Staff
league-created = The league was created.
count-changes = { $count } changes
and-more = and { $count } more
yes = yes
subject-name =
    { $subject ->
        [SUBJECT_NAME] Name
        [SUBJECT_PUBLISHED] Published
        [SUBJECT_ARCHIVED] Archived
        [SUBJECT_TEAM] Team
        [SUBJECT_BOWLER] Bowler
        [SUBJECT_BOWLER_TEAM] Team
        [SUBJECT_POSITION] Place on the roster
        [SUBJECT_ENTERING_AVERAGE] Entering average
        [SUBJECT_CARRIED] Carried pins/games
        [SUBJECT_BOWLER_ID] Link
        [SUBJECT_WEEK] Week
        [SUBJECT_POSITION_ROUND] Position round
        [SUBJECT_STARTS_PART] Begins a part
        [SUBJECT_MATCH] Teams
        [SUBJECT_POSTPONED] Postponed
        [SUBJECT_MATCH_DATE] Date
        [SUBJECT_FORFEIT] Forfeit
        [SUBJECT_START_TIME_OF_DAY] Begins at
        [SUBJECT_MINUTES] Minutes on the lanes
        [SUBJECT_LINE] Line { $place }
       *[other] Other change
    }
