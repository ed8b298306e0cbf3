### The board game.

board-game = Board game
start-table = Start a table
starting-cash = Starting cash
bankruptcy = Rent that a player cannot afford
debt = Is paid in full
forfeit = Is not paid
own-board = Your own board (tabuleiro.txt, optional)
round-number = Round { $round }
board = The board
start = Start
skip = Skip a turn
skip-short = Skip
residence = Residence
commerce = Shop
industry = Factory
hotel = Hotel
hospital = Hospital
square = Square
price = Price
rent = Rent
owner = Owner
roll-die = Roll the die
own-die = Or enter your own roll
die-of = Die: { $pips }
no-moves = Roll to begin.
landed-on-start = lands on the start.
landed-on-skip = must skip a turn.
bought = buys { $square } for { $price }.
too-dear = cannot afford { $square } at { $price }.
at-home = visits their own { $square }.
paid-rent = pays { $rent } in rent to
went-bankrupt = goes bankrupt, owing { $rent } to
lap-bonus = +{ $amount } from the bank
out = Out
holdings =
    { $properties ->
        [one] { $properties } property
       *[other] { $properties } properties
    } · { $laps ->
        [one] { $laps } lap
       *[other] { $laps } laps
    }
cash-chart = Cash over the game
move-number = Move { $moves }
export = Export
end-table = End table
end-table-hint = The game ends as it stands, and is kept.
