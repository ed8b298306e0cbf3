### The league service's refusals. For a call to that service, LEAGUE-X takes the place of the words for X.

LEAGUE-STALE_REVISION = Someone else changed the league first, so nothing was saved. Check, and try again.
LEAGUE-DATA_DAMAGED = This league’s record is damaged.
LEAGUE-INVALID_DATE = Each date to skip must be a day on which the league would bowl.
LEAGUE-INVALID_AVERAGE = That average is impossible. Carried pins need their games.
LEAGUE-INVALID_LANE = Give each match its own odd lane.
LEAGUE-INVALID_SCHEDULE = Position rounds and parts must be within the weeks of the season.
LEAGUE-UNKNOWN_TEAM = Choose a team for each side. Only a position round can go by the standings.
LEAGUE_ARCHIVED = This league is archived, and takes no changes.
LEAGUE_FULL = A league takes 100 teams, 2,000 bowlers and 60 weeks.
TEAM_TWICE = A team can have only one match in a week.
TOO_FEW_TEAMS = Add two teams or more first.
HAS_SCORES = That would lose scores. Clear them first.
BOWLER_ON_A_LINE = This bowler has lines. Make them a substitute, or merge them into another.
RULES_DO_NOT_FIT = The scores already entered do not fit these rules.
