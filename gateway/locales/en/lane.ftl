### A lane's screens, when it is not simply in play, and what Undo takes back.

lane-out-of-service = Out of service
lane-reserved-for = Reserved for { $time }
tag-parked = Parked
tag-bumpers = Bumpers
keypad-parked = Your game is on hold, with its scores kept and its clock stopped. The front desk will give you a lane.
time-up-finish-round = Time is up. Finish this round, or ask at the front desk for more.
time-up-ask = Time is up. Ask at the front desk for more.
undo-pins =
    { $pins ->
        [0] Miss
        [one] { $pins } pin
       *[other] { $pins } pins
    } in frame { $frame }
undo-points = { $points } points in frame { $frame }
undo-strike = Strike in frame { $frame }
undo-spare = Spare in frame { $frame }
undo-foul = Foul in frame { $frame }
undo-correction = Correction of frame { $frame }
undo-hand-over = Hand-over of frame { $frame }
undo-at-desk = Ask the front desk
