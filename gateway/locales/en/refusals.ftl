### The API's common refusals, each under its reason. For the rest a page shows the API's own sentence.

STALE_REVISION = The game changed first, so nothing was recorded. Check the screen.
TOKEN_REQUIRED = Scan the QR code at the front desk, or sign in.
STAFF_ONLY = Ask the front desk to do this.
INVALID_NAME = A name takes 1 to 40 plain characters.
INVALID_PARTY_SIZE = A lane takes one to six players.
INVALID_PLAYER_COUNT = A table takes two to eight players.
INVALID_HANDICAP = Give a handicap or an average, from 0 to 300.
INVALID_GAMES_BOUGHT = Give at least the games begun, and at most 100.
LANE_TAKEN = That lane is taken. Choose a free one.
LANE_FULL = The lane already has six players.
LAST_PLAYER = Someone has to stay and bowl.
SESSION_CLOSED = This session has ended.
TABLE_CLOSED = This table has ended.
GAME_OVER = This game is over.
GAME_NOT_OVER = Finish this game first.
NO_GAMES_LEFT = No games are left. Ask at the front desk.
NOTHING_TO_UNDO = There is nothing to undo.
TOO_MANY_PINS = Not that many pins are standing.
INVALID_STANDING = Those pins cannot be the ones left.
FRAME_UNFINISHED = That frame needs all its balls.
DATA_DAMAGED = This game’s record is damaged. Tell the front desk.
