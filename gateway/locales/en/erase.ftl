### Erasing a person.

erase-person = Erase a person
erase-hint = Takes a name and a phone out of sessions, tables, bookings, bills, leagues and bowlers. Scores and takings stay. You see what was found before anything changes.
erase-whole-name = Whole name, as it was typed
erase-needs-person = Give a name, or a phone with at least 4 digits.
erase-nothing-found = No record has that name or phone.
erase-record = Record
erase-texts = To be erased
erase-others = Other names in it
erase-session = Session
erase-table = Table
erase-booking = Booking or bill
erase-bowler = Bowler
erase-warning = Untick any record that is someone else’s. This cannot be undone, and the lanes may pause for a few seconds.
erase-ticked = Erase from the ticked records
erase-none-chosen = No record was ticked, so nothing was erased.
erase-more = There are more records to search.
erase-search-on = Search on
erase-cut-short = The erasure was cut short, and may be only partly done.
erase-again = Try again
erase-done = Done. Search again to see whether any record is left. Earlier backups still have the name.
erase-alias = Now shown as
erase-damaged = Not erased: the record is damaged.
