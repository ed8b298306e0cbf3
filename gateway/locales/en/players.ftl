### Who bowls, in which order, and whose frame was whose.

bowl-earlier = Move up the order
bowl-next = Bowl next
with-bumpers = Bowls with bumpers
substitute = Substitute
substitute-name = Who takes their place
substitute-from = From
from-this-game = This game
from-next-game = The next game
title-for-last = Title for last place
no-title-for-last = No title for last place
limited-hint = For more players or a handicap, ask at the front desk.
wrong-turn = Wrong turn?
someone-else-bowled = Someone else bowled it
who-bowled = Who bowled this?
give-frame = Hand over
exchange-frames = Exchange
wrong-turn-hint =
    “Hand over” makes a player’s latest frame the other’s next.
    If each bowled frame { $frame } in the other’s place, choose “Exchange”.
