"""Bowls a ball and watches a lane over Connect. docs/clients.md says how to generate the client that this imports."""

import sys

from connectrpc.errors import ConnectError
from uuid6 import uuid7

from generated.boliche.lane.v1.lane_connect import LaneSessionServiceClientSync
from generated.boliche.lane.v1.lane_pb import OpenSessionRequest, RecordRollRequest, WatchLaneRequest
from generated.boliche.lane.v1.session_pb import NewPlayer
from generated.boliche.scoring.v1.scoring_pb import Ball


def main(url: str) -> None:
    with LaneSessionServiceClientSync(url) as lanes:
        lanes.open_session(OpenSessionRequest(lane=5, players=[NewPlayer(name="Ana")], request_id=str(uuid7())))
        for pins in (7, 4):
            try:
                lanes.record_roll(RecordRollRequest(lane=5, ball=Ball(pins=pins), request_id=str(uuid7())))
            except ConnectError as error:
                print(f"{error.code.value}: {error.message}")
        for state in lanes.watch_lane(WatchLaneRequest(lane=5), timeout_ms=5000):
            print(state.session.game.scoreboard)
            break


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080")
