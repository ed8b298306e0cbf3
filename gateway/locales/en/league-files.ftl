### Importing and exporting a league's files.

import-files = Import
import-hint = A roster, scores or rules, as CSV, TSV or xlsx, with a header such as Name, Team, Average or Week, Name, Game 1, Game 2. Nothing changes until you have seen the preview.
week-if-none = Week, if the file names none
bowler-if-none = Bowler, if the file names none
preview = Preview
export-hint = The three files read back to the same results.
file-format = Format
scores-of = Scores of
row = row
nothing-imported = Nothing can be imported until these are put right.
nothing-changes = The league already has all of this. Nothing would change.
names-read = How the names were read
new-bowler = New
what-changes = What will change
file-kind =
    { $kind ->
        [FILE_KIND_RULES] Rules
        [FILE_KIND_ROSTER] Roster
       *[other] Scores
    }
column-name =
    { $column ->
        [COLUMN_NAME] name
        [COLUMN_FIRST_NAME] first name
        [COLUMN_LAST_NAME] last name
        [COLUMN_KEY] key
        [COLUMN_TEAM_NUMBER] team’s number
        [COLUMN_TEAM] team
        [COLUMN_POSITION] place
        [COLUMN_ENTERING_AVERAGE] entering average
        [COLUMN_AVERAGE] entering average, if bk or the only figure
        [COLUMN_CARRIED_PINS] carried pins
        [COLUMN_CARRIED_GAMES] carried games
        [COLUMN_WEEK] week
        [COLUMN_DATE] date
        [COLUMN_LANE] lane
        [COLUMN_GAME] game { $game }
        [COLUMN_SERIES] series, only checked
        [COLUMN_FROM_GAME] first game of a substitute
        [COLUMN_TYPED_AVERAGE] typed average
        [COLUMN_FORFEIT] forfeit
        [COLUMN_POSTPONED] postponed
        [COLUMN_MATCH_DATE] match’s date
        [COLUMN_POSITION_ROUND] position round
        [COLUMN_STARTS_PART] begins a part
        [COLUMN_RULE] rule
        [COLUMN_VALUE] value
       *[other] not imported
    }
remark-name =
    { $reason ->
        [UNREADABLE_FILE] The file cannot be read.
        [NO_HEADER] It has no header.
        [UNKNOWN_NAME] The name is not on the roster.
        [AMBIGUOUS_NAME] The name fits several bowlers.
        [UNKNOWN_TEAM] The team is unknown.
        [MISSING_TEAM] The row needs a team.
        [MISSING_WEEK] The row needs a week.
        [NO_MATCH] The team has no match that week.
        [IMPOSSIBLE_SCORE] The score is impossible.
        [INVALID_CELL] A cell cannot be read.
        [CONFLICT] It conflicts with another row, or with the league.
        [SCORE_DIFFERS] The rules give another score.
        [SERIES_DIFFERS] The series is not the sum of the games.
        [ZERO_GAME] A game of 0 counts as bowled.
        [DATE_IGNORED] The date is left out.
        [SIDE_UNFINISHED] The team still lacks games.
        [WEEK_DIFFERS] A title names another week.
        [AVERAGE_IGNORED] The entering average stays as it is.
        [TAKEN_FOR_A_BOWLER] The row is taken for a bowler.
        [COUNTED_TWICE] These games may be counted twice.
       *[other] The row is left out.
    }
