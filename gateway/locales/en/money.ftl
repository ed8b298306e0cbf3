### Bills, prices and settings, and the day's report.

bill = Bill
bowling = Bowling
minutes-at = { $minutes } min at { $price } an hour
frames-at =
    { $frames ->
        [one] { $frames } frame at { $price } a game
       *[other] { $frames } frames at { $price } a game
    }
bill-total = Total
owes = Owes
paid = Paid
to-pay = To pay
paid-over = In credit
amount = Amount
amount-taken = Amount taken
bad-amount = Write an amount such as 12.50 or 1,250.00. “1,250” could be read in two ways.
method-of-payment = Method of payment
by-cash = Cash
by-card = Card
by-transfer = Transfer
by-other = Other
record-payment = Record payment
extra = Extra
extras = Extras
add-extra = Add an extra
something-else = Something not on the list
quantity = Quantity
discount = Discount
discounts = Discounts
give-discount = Give a discount
or-percent = or %
why = Reason
refund = Refund
give-refund = Refund, or correct a payment
record-refund = Record refund
no-prices-then = No prices were set when this party opened.
bill-unavailable = The bill cannot be read just now. The lane can be closed, and the bill settled later.

## Prices and settings

prices-and-settings = Prices and settings
prices = Prices
prices-hint = A party keeps the prices that were in force when it opened.
game-price = A player’s game
hour-price = A lane’s hour
bands = Bands
bands-hint = Other prices for some hours of the week. The first band that fits counts. No day ticked means every day, and a blank price stays as above.
new-band = New band
weekdays = Days of the week
extras-hint = Shoes, socks and the like. Saving brings more blank rows.
new-extra = New extra
save-prices = Save prices
the-house = The house
name-on-screens = Name on the screens
currency = Currency
currency-hint = Three letters, such as BRL
day-starts-at = Business day begins
day-start-hint = A party counts for the business day on which it opened. Times are those of { $zone }.
new-party-gets = A new party gets
save-settings = Save settings
saved = Saved

## The report

report = Day’s report
billed = Billed
still-owed = Still owed
nothing-to-report = No party of this day has closed. Each one appears here when its lane is closed.
takings-by-hour = Takings, by the hour of opening
lane-use = Lane use
lane-use-key = Minutes in use in each hour
still-open =
    { $parties ->
        [one] { $parties } party is still open, and is not counted here. It has paid { $paid } so far.
       *[other] { $parties } parties are still open, and are not counted here. They have paid { $paid } so far.
    }
as-a-table = As a table
minutes-and-frames = Minutes / frames
whole-day = Day
what-was-billed = What was billed
how-it-was-paid = How it was paid
parties-still-owing =
    { $parties ->
        [one] { $parties } party still owes
       *[other] { $parties } parties still owe
    }
every-bill = Every bill ({ $bills })
rest-in-csv = The download has the rest.
csv-totals = Totals (CSV)
csv-bills = Bills (CSV)
csv-lanes = Lane use (CSV)
report-scope = Parties that opened from { $start } to { $end }, and have closed. This is no tax receipt.
