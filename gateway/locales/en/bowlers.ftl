### The people who come back.

bowlers = Bowlers
bowler-service = The bowlers service
bowler-added = Added
no-bowlers = Nobody yet. Add a bowler, and pick their name when you open a lane: their games are then kept here.
rename-bowler = Rename
private-link = Private link
private-link-hint = With it, anyone can see this bowler’s figures without signing in, and change nothing.
bowler-page = The bowler’s page
bowler-trend-key =
    { $step ->
        [STEP_GAME] Each dot is a game.
        [STEP_DAY] Each dot is a day’s average.
        [STEP_MONTH] Each dot is a month’s average.
       *[other] Each dot is a year’s average.
    } The line is the average so far.
leaves = Leaves
bowler-leaves-hint = What the first ball left, the commonest first, and how often it became a spare.
no-leaves = None are known. A leave is kept when the pins left standing are tapped on the keypad, or a sensor gives them.
all-leaves = All { $count } leaves
a-split = Split
game-score = Score
no-tap-left-out = No-tap games count in no figure: { $count }.
no-games-here = No finished games in this discipline and these dates.
games-count = Games are kept
give-handicap = Give a handicap from it
someone-else = Not them
unlink = Unlink
not-linked = Not linked to a bowler of the house. Pick one while typing the name, or
add-to-bowlers = add as a new bowler
BOWLERS-STALE_REVISION = Someone else changed this bowler first, so nothing was saved. Check, and try again.
BOWLER_CLOSED = This bowler has just been merged into another.
BOWLERS-CONFLICTING_FIELDS = These two are one bowler already.
TOO_MANY_MERGES = At most 20 bowlers can be merged into one.
