### Past sessions, their score sheets and their histories.

score-sheet = Score sheet
history = History
print = Print
download-csv = Download CSV
state = State
any = Any
in-play = In play
closed = Closed
opened = Opened
since = From
until = To
find = Find
nothing-found = Nothing here yet.
next-page = Next page
time = Time
change = What happened
details = Details
lane-opened = Lane opened
ball-recorded = Ball
left-standing = left { $pins }
undone = Undone
frame-corrected = Frame corrected
player-added = Player added
player-updated = Player changed
player-removed = Player removed
game-started = Game started
games-bought = Games bought
moved = Moved
lane-closed = Lane closed
other-change = Other change
minutes-added = Time added
minutes-taken-off = Time taken off
clock-was-stopped = Clock stopped
clock-was-started = Clock started
party-was-parked = Party parked
session-was-resumed = Session resumed
order-changed = Order changed
player-put-up = Put up next
frame-handed-over = Frame handed over
player-substituted = Substitution
options-changed = Options changed
was-on-lane = Was on lane
last-lane = Last lane
count-balls =
    { $balls ->
        [one] { $balls } ball
       *[other] { $balls } balls
    }
count-games =
    { $games ->
        [one] { $games } game
       *[other] { $games } games
    }
count-minutes =
    { $minutes ->
        [one] { $minutes } minute
       *[other] { $minutes } minutes
    }
guests-are-limited = Guests are limited
guests-are-free = Guests are not limited
resume-button = Resume
resume-title = Resume this session
resume-explained = The party carries on with its players, games, time and bill, under a new guest link.
resume-on-lane = Resume on this lane
resume-no-lane = No lane is free.
resume-parked = Resume parked
resume-parked-hint = To correct the score sheet, or to wait for a lane. The clock stands.
resume-still-open = This session is still open.
carries-on = This resumes an earlier session:
carried-on = This was resumed, and its games count in the later session:
keep-sheet = Keep the score sheet
kept-hint = Bookmark or share this page: its link still works after the lane closes.
share-button = Share
share-sheet = Share the score sheet
read-only-link = Read-only link
read-only-link-hint = It shows these scores, also after the lane closes, and can change nothing.
slip-title = Slip
slip-until = until { $time }
slip-play = Scan to keep score from your phone
slip-keep = This one still works when you get home.
