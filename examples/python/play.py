"""Plays a game by following hints, with safe retries.

pip install -r requirements.txt
python -m grpc_tools.protoc -I ../../proto --python_out=. --grpc_python_out=. \
    ../../proto/ninefold/v1/*.proto
python play.py 127.0.0.1:50051
"""

import sys
from pathlib import Path
from uuid import uuid4

import grpc
from ninefold.v1 import game_pb2, puzzle_pb2
from ninefold.v1.game_service_pb2 import CreateGameRequest, MakeMovesRequest, TakeHintRequest
from ninefold.v1.game_service_pb2_grpc import GameServiceStub

PLAYER = "python-example"


def play(address: str) -> None:
    # gRPC retries by itself. Every try carries the same request_id, so a call takes effect once.
    config = (Path(__file__).resolve().parents[1] / "service-config.json").read_text()
    with grpc.insecure_channel(address, options=[("grpc.service_config", config)]) as channel:
        games = GameServiceStub(channel)
        game = games.CreateGame(
            CreateGameRequest(player_id=PLAYER, level=puzzle_pb2.LEVEL_HARD, request_id=uuid4().hex)
        ).game
        while game.state == game_pb2.GAME_STATE_ACTIVE:
            hint = games.TakeHint(
                TakeHintRequest(player_id=PLAYER, game_id=game.id, request_id=uuid4().hex)
            ).hint
            move = game_pb2.Move(place=hint.steps[-1].placements[0])
            game = games.MakeMoves(
                MakeMovesRequest(
                    player_id=PLAYER, game_id=game.id, moves=[move], request_id=uuid4().hex
                )
            ).game
    print(f"{game_pb2.GameState.Name(game.state)} with {game.lives_left} lives left")


if __name__ == "__main__":
    play(sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051")
