### Reservations, the waiting list and groups.

reservations = Reservations
new-reservation = New reservation
change-reservation = Change reservation
arriving = Arriving
see-all = See all ({ $count })
late = Late
people =
    { $people ->
        [one] { $people } person
       *[other] { $people } people
    }
on-lanes =
    { $count ->
        [one] lane { $lanes }
       *[other] lanes { $lanes }
    }
phone = Phone
head-count = People
lane-count = How many lanes
as-needed = As needed
any-lanes = Any
which-lanes = Which lanes
which-lanes-hint = Lane numbers, such as 7, 8
date = Date
note = Note
note-optional = Note (optional)
free-times = Free starts around then
no-free-times = None is free on that day.
next-start-that-fits = The next start that fits is { $date }, at { $time }.
take-that-time = Take it
book = Book
seat = Seat
seat-now = Seat now
seat-anywhere = Seat on any free lanes
would-run-into = Seated now on its own lanes, it would run into the reservation at { $time } for
reserved-lanes-blocked =
    { $count ->
        [one] Lane { $lanes } is out of service.
       *[other] Lanes { $lanes } are out of service.
    }
names-optional = Players’ names (optional; they can be changed later)
move-or-change = Move or change
no-show = No-show
confirm-no-show = Yes, they never came
cancel-reservation = Cancel reservation
confirm-cancel = Yes, cancel it
gives-up-lanes = Its lanes can then be sold again.
state-expected = Expected
state-seating = Being seated
state-seated = Seated
state-cancelled = Cancelled
lanes-and-ranking = Lanes and ranking
no-reservations = No reservations for this day.
key-timed = Bowling, by the clock
key-estimated = Bowling, end estimated
tap-to-book = Tap an empty spot to book it.

## Days

today = Today
show-day = Show
previous-day = The day before
next-day = The day after
weekday =
    { $day ->
        [1] Monday
        [2] Tuesday
        [3] Wednesday
        [4] Thursday
        [5] Friday
        [6] Saturday
       *[7] Sunday
    }
weekday-short =
    { $day ->
        [1] Mon
        [2] Tue
        [3] Wed
        [4] Thu
        [5] Fri
        [6] Sat
       *[7] Sun
    }

## The waiting list

waiting-list = Waiting list
add-to-waiting-list = Add to the waiting list
nobody-waits = Nobody is waiting.
lane-is-ready = lane { $lanes } is free
wait-about = about { $minutes } min
wait-unknown = no estimate
waiting-since = Waiting since
choose-lanes = Choose the lanes
take-off-list = Take off the list
loses-place = The party loses its place.
no-longer-waiting = This party is no longer waiting.

## Groups

groups = Groups
open-group = Open a group
group-hint = Several lanes under one name, with the players dealt out evenly and one ranking. Give a head count, names, or both.
group-name = Name of the group
open-lanes = Open the lanes
combined-ranking = Combined ranking
left-unseated =
    { $people ->
        [one] { $people } person got no lane, because theirs was taken meanwhile. Open one for them.
       *[other] { $people } people got no lane, because theirs was taken meanwhile. Open one for them.
    }
rename-players = Names
place = Place
total-pins = Pins
