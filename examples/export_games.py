"""Keeps every finished game of a Boliche venue, exactly once, in an SQLite file.

It follows FeedService through the gateway's JSON API, with the staff token in BOLICHE_STAFF_TOKEN if there is one.
Stop or kill it at any time: the next run goes on from where it was.
"""

import argparse
import json
import os
import sqlite3
import sys
import time
from contextlib import closing
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

Json = dict[str, Any]

OUT_OF_RANGE = 11  # the gRPC code, in an error's body
RETRYABLE = (502, 503, 504)
PAUSE_SECONDS = 1

SCHEMA = """
CREATE TABLE IF NOT EXISTS games (
    session_id TEXT, game INTEGER, player_id TEXT,
    name TEXT, discipline TEXT, frames TEXT, scratch INTEGER, handicap INTEGER, finish_time TEXT,
    PRIMARY KEY (session_id, game, player_id)
);
CREATE TABLE IF NOT EXISTS erasures (session_id TEXT); -- those whose old names may still be in the file's free space
CREATE TABLE IF NOT EXISTS feed (cursor TEXT NOT NULL);
INSERT INTO feed SELECT '' WHERE NOT EXISTS (SELECT * FROM feed);
"""

# The gateway is on the venue's own network, and no proxy should see the token.
direct = build_opener(ProxyHandler({}))


def list_events(url: str, after: str) -> Json | None:
    """Reads the page after a cursor, waiting out any outage. None means that the venue never gave that cursor."""
    headers = {"content-type": "application/json"}
    if token := os.environ.get("BOLICHE_STAFF_TOKEN", "").strip():
        headers["authorization"] = f"Bearer {token}"
    body = json.dumps({"after": after, "pageSize": 500}).encode()
    request = Request(f"{url}/boliche.lane.v1.FeedService/ListEvents", body, headers)
    while True:
        try:
            with direct.open(request, timeout=30) as response:
                page: Json = json.load(response)
                return page
        except HTTPError as error:
            if error.code not in RETRYABLE:
                status = json.load(error) if error.headers.get_content_type() == "application/json" else {}
                if status.get("code") == OUT_OF_RANGE:
                    return None
                sys.exit(f"refused: {status.get('message', error)}")
            print(f"retrying: {error}", file=sys.stderr)
        except (OSError, HTTPException) as error:
            print(f"retrying: {error}", file=sys.stderr)
        time.sleep(PAUSE_SECONDS)


def apply(db: sqlite3.Connection, event: Json) -> None:
    """Applies one event. Other kinds are passed over, including those that a later release may add."""
    if event["kind"] == "EVENT_KIND_LINE_FINISHED":
        line, card = event["line"], event["line"]["scorecard"]
        key = (event["sessionId"], event["game"], line["playerId"])
        result = (line["name"], event["discipline"], card["text"], card["total"], line["handicap"], event["finishTime"])
        db.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", key + result)
    elif event["kind"] == "EVENT_KIND_LINE_WITHDRAWN":
        key = (event["sessionId"], event["game"], event["line"]["playerId"])
        db.execute("DELETE FROM games WHERE (session_id, game, player_id) = (?, ?, ?)", key)
    elif event["kind"] == "EVENT_KIND_PERSON_ERASED":
        # The session's lines have just come again, with an alias for the name.
        db.execute("INSERT INTO erasures VALUES (?)", (event["sessionId"],))


def finish_erasures(db: sqlite3.Connection) -> None:
    """Writes the file anew, since SQLite leaves the bytes of a replaced row in it."""
    if db.execute("SELECT * FROM erasures").fetchall():
        db.executescript("VACUUM; DELETE FROM erasures")


def move_cursor(db: sqlite3.Connection, old: str, new: str) -> bool:
    """False if another run on the same file has moved it first."""
    return db.execute("UPDATE feed SET cursor = ? WHERE cursor = ?", (new, old)).rowcount == 1


def catch_up(db: sqlite3.Connection, url: str) -> None:
    while True:
        (cursor,) = db.execute("SELECT cursor FROM feed").fetchone()
        page = list_events(url, cursor)
        if page is not None and not page["events"]:
            return
        # The games and the cursor change in one transaction, so a kill can neither lose nor repeat an event.
        with db:
            if page is None:
                print("the venue has other data now, as after a restore; starting again", file=sys.stderr)
                if move_cursor(db, cursor, ""):
                    db.execute("DELETE FROM games")
            elif move_cursor(db, cursor, page["cursor"]):
                for event in page["events"]:
                    apply(db, event)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the gateway, such as http://localhost:8080")
    parser.add_argument("file", help="the SQLite file, which is made if it is missing")
    parser.add_argument("--follow", action="store_true", help="keep running after catching up")
    args = parser.parse_args()
    if not args.url.startswith(("http://", "https://")):
        parser.error("the URL must begin with http:// or https://")

    with closing(sqlite3.connect(args.file)) as db:
        db.executescript(SCHEMA)
        while True:
            catch_up(db, args.url.rstrip("/"))
            finish_erasures(db)
            if not args.follow:
                return
            time.sleep(PAUSE_SECONDS)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
