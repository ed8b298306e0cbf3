"""Calls ScoreFrames from Python. docs/api.md says how to generate the client that this imports."""

import sys

import grpc
from boliche.scoring.v1 import scoring_pb2, scoring_pb2_grpc


def main(address: str) -> None:
    with grpc.insecure_channel(address) as channel:
        scoring = scoring_pb2_grpc.ScoringServiceStub(channel)
        for rolls in ([1, 9, 2, 8, 10, 0, 7, 4], [2, 9]):
            try:
                card = scoring.ScoreFrames(scoring_pb2.ScoreFramesRequest(rolls=rolls), timeout=5).scorecard
                print(f"{card.text} -> {card.total}")
            except grpc.RpcError as error:
                print(f"{error.code().name}: {error.details()}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "localhost:8080")
