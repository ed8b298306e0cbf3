### The front desk.

lanes = Lanes
lanes-in-play = { $playing } of { $lanes } in play
free = Free
open-lane = Open lane
open-lane-number = Open lane { $lane }
manage = Manage
screen = Screen
keypad = Keypad
best-today = Best games today
no-best-yet = The first finished game takes the top spot.
no-tables = No table is in play.
discipline = Discipline
games = Games
no-limit = No limit
average = Average
none = None
handicap-basis = Handicap from an average
basis-percent = Percent
basis-base = Base score
games-in-all = Games in all (0 for no limit)
move-to = Move to lane
move-party = Move
close-lane = Close lane
close-lane-hint = The lane is freed and the scores are kept.
confirm-close = Yes, close it
damaged-short = Damaged
unreadable = Its record cannot be read.
close-damaged-hint = Its record cannot be read, so play cannot go on. Closing it keeps what was stored.
desk-service = The desk service
desk-down-hint = Lanes still open and bowl; reservations and bills must wait.
parties-waiting = { $parties } waiting
manage-lane = Manage lane { $lane }
finishing = Finishing
finished = Finished
reserved-for = Reserved
reserved-at = reserved { $time }
clashes = Not done in time for the reservation at
parked-parties = Parked
parked-party = Parked party
last-on-lane = Was on lane { $lane }
parties-owing = { $parties } left owing
left-owing = Left owing
minutes = Minutes
add = Add
apply = Apply

## Opening a lane

name-or-list = Name, or paste “Ana, Bia, Caio”
too-many-names = That list has more names than there are places. For more than six, open a group.
games-and-time = Games and time
handicaps-and-options = Handicaps and options
limit-guests = Limit what guests can change
reserved-from-for = This lane is reserved from { $time } for
would-finish-at = This party would finish at about { $time }.
open-anyway = Open anyway
lane-no-longer-free = Lane { $lane } is no longer free.
open-another = Open another for the same party:
no-lane-free-now = No lane is free.
take-out-of-service = Take this lane out of service
block-note = What is wrong (the lane’s screen shows it)
block-reserved = This lane is reserved from { $time }. Move that reservation if the lane will not be back by then.
block-lane = Take out of service
out-of-service-since = Out of service since { $time }
back-in-service = Put back in service
is-in-service = This lane is in service.

## Managing a party

one-more-game = +1 game
more-minutes = +{ $minutes } minutes
stop-clock = Stop clock
start-clock = Start clock
bill-and-close = Bill and close
move-swap-or-park = Move, swap or park
bring-back = Bring back to a lane
swap-or-park-instead = Swap with another party, or park this one until a lane is free.
swap-with = Change lanes with
choose-party = Choose a party
swap = Swap
park = Park
park-hint = A parked party frees its lane and keeps its scores. Its clock stands.
adjust-purchase = Change games, time or guests’ limits
minutes-to-add = Minutes to add (−10 takes ten off)
minutes-from-opening = Sell minutes, counted from the opening
lift-limit = Lift limits
set-limit = Limit
party-has-left = This party’s lane has been closed.

## Closing

game-unfinished = The game is not finished. Its scores are kept, and the party can be resumed.
party-went-on = The party has gone on since this was read, so the lane is still open. Check the bill, and close again.
close-anyway = Close anyway
closed-at = Closed at { $time }
all-done = Done
close-finished = Close finished ({ $lanes })
finished-lanes = Finished lanes
none-finished = No party has finished.
debts-stay = Whatever is unpaid stays on the desk.
time-up-in-frame = Time up in frame { $frame }
has-time-left = Has time left
close-ticked = Close the ticked lanes
some-went-on = A party has gone on since this list was made, and was left open. The others are closed.

## The demo

tips = Three things to try
tip-open = Open lane 1
tip-open-rest = and bowl on its keypad.
tip-screen = Watch lane 2’s screen
tip-screen-rest = count down.
tip-book = Book a lane,
tip-book-rest = or seat a waiting party below.
tip-table-rest = for the board game.
no-best-in-demo = Simulated games do not count. Finish one yourself to take the top spot.
demo-not-kept = The demo’s simulated parties are never recorded; those that you open are.
