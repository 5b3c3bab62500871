"""A studio's backend in small: the recipes of docs/recipes.md, with no table of games.

Set it up as the top of play.py says, and run: python backend.py 127.0.0.1:50051
"""

import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from uuid import uuid4

import grpc
from ninefold.v1 import admin_service_pb2 as admin
from ninefold.v1 import game_service_pb2 as calls
from ninefold.v1 import puzzle_service_pb2 as pool
from ninefold.v1.admin_service_pb2_grpc import AdminServiceStub
from ninefold.v1.game_pb2 import (
    CHECKING_OFF,
    GAME_STATE_ACTIVE,
    Check,
    Game,
    GameOptions,
    HintTaken,
    Move,
    Pause,
    Restart,
    Resume,
)
from ninefold.v1.game_service_pb2_grpc import GameServiceStub
from ninefold.v1.puzzle_pb2 import LEVEL_EASY, Candidate, Cell, Daily, NewPuzzle, Puzzle
from ninefold.v1.puzzle_service_pb2_grpc import PuzzleServiceStub

NEWSPAPER = ".6.51.7...1.......34.89....8.2....4.9..7...6.......5....4.6.9.3..3...8.17.......4"
EVENT = "52.....4...64..5.2..3.15..7....4..9....321....3..8....3..87.1..6.8..37...1.....84"
EDITORS = "8...613.9..13.8.7.........83....57...4..7..2...24....51.........7.2.36..2.951...7"


@dataclass
class Wallets:
    """All that the studio stores. A real one changes all three fields in one transaction."""

    coins: Counter[str] = field(default_factory=Counter)
    paid_puzzles: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    feed_token: str = ""

    def pay(self, player: str, puzzle_id: str) -> None:
        # After a failover or a restore, a first win can come again.
        if puzzle_id not in self.paid_puzzles[player]:
            self.paid_puzzles[player].add(puzzle_id)
            self.coins[player] += 10


class Backend:
    """What the app's endpoints would call, after signing the player in. It needs a game token."""

    def __init__(self, channel: grpc.Channel) -> None:
        self.games = GameServiceStub(channel)
        self.puzzles = PuzzleServiceStub(channel)
        self.wallets = Wallets()

    def start(self, player: str, request: calls.CreateGameRequest) -> Game:
        request.player_id, request.request_id = player, uuid4().hex
        return self.games.CreateGame(request).game

    def play(self, player: str, game: Game, *moves: Move) -> Game:
        request = calls.MakeMovesRequest(
            player_id=player, game_id=game.id, moves=moves, request_id=uuid4().hex
        )
        return self.games.MakeMoves(request).game

    def last_played(self, player: str) -> Game:
        request = calls.ListGamesRequest(
            player_id=player,
            state=GAME_STATE_ACTIVE,
            order=calls.GAME_ORDER_LAST_PLAYED,
            page_size=1,
        )
        return self.games.ListGames(request).games[0]

    def fetch(self, player: str, count: int = 1, rivals: tuple[str, ...] = ()) -> list[Puzzle]:
        request = pool.FetchPuzzlesRequest(
            player_id=player,
            other_player_ids=rivals,
            level=LEVEL_EASY,
            count=count,
            include_solution=True,
            request_id=uuid4().hex,
        )
        return list(self.puzzles.FetchPuzzles(request).puzzles)

    def reward_ad(self, player: str, game: Game, ad_id: str) -> Game:
        # The ad network may report one view twice.
        request = calls.GrantHintRequest(player_id=player, game_id=game.id, request_id=ad_id)
        return self.games.GrantHint(request).game

    def start_daily(self, player: str, day: date) -> Game:
        daily = Daily(date=day.isoformat(), level=LEVEL_EASY)
        return self.start(player, calls.CreateGameRequest(daily=daily, new_attempt=True))

    def stats(self, player: str, today: date) -> calls.GetPlayerStatsResponse:
        request = calls.GetPlayerStatsRequest(player_id=player, today=today.isoformat())
        return self.games.GetPlayerStats(request)

    def sign_in(self, guest: str, player: str) -> None:
        self.games.MergePlayers(calls.MergePlayersRequest(from_player_id=guest, player_id=player))
        self.wallets.coins[player] += self.wallets.coins.pop(guest, 0)
        self.wallets.paid_puzzles[player] |= self.wallets.paid_puzzles.pop(guest, set())

    def pay_for_wins(self) -> None:
        """Run this every second or so, in one process."""
        while True:
            request = calls.ListResultsRequest(page_token=self.wallets.feed_token)
            page = self.games.ListResults(request)
            for result in page.results:
                if result.first_win and not result.own_puzzle:
                    self.wallets.pay(result.player_id, result.puzzle_id)
            self.wallets.feed_token = page.next_page_token
            if not page.results:
                return

    def solving_moves(self, game: Game) -> list[Move]:
        """Stands in for a player who solves the puzzle."""
        request = pool.AnalyzePuzzleRequest(givens=game.puzzle.givens)
        return right_digits(game.puzzle.givens, self.puzzles.AnalyzePuzzle(request).solution)

    def finish(self, player: str, game: Game) -> Game:
        return self.play(player, game, *self.solving_moves(game))


def right_digits(givens: str, solution: str) -> list[Move]:
    return [
        Move(place=Candidate(row=at // 9 + 1, column=at % 9 + 1, digit=int(solution[at])))
        for at, given in enumerate(givens)
        if given == "."
    ]


def pause_and_continue(backend: Backend, player: str) -> None:
    game = backend.start(player, calls.CreateGameRequest(level=LEVEL_EASY))
    backend.start(player, calls.CreateGameRequest(level=LEVEL_EASY))
    backend.play(player, game, Move(restart=Restart()), Move(pause=Pause()))
    game = backend.last_played(player)
    print("1. Continue opens a paused game:", game.paused)
    backend.finish(player, backend.play(player, game, Move(resume=Resume())))


def play_on_a_plane(backend: Backend, player: str) -> None:
    puzzle = backend.fetch(player, count=3)[0]
    moves = right_digits(puzzle.givens, puzzle.solution)
    for index in (20, 5):
        moves.insert(index, Move(take_hint=HintTaken()))
    for number, move in enumerate(moves, 1):
        move.play_time.FromSeconds(840 * number // len(moves))
        move.time.GetCurrentTime()
    request = calls.CreateGameRequest(puzzle_id=puzzle.id, separate_attempt=True)
    game = backend.start(player, request)
    game = backend.play(player, game, *moves)
    print(f"2. Offline: {game.play_time.seconds} s with {game.hints_taken} hints")


def play_unchecked_with_help(backend: Backend, player: str) -> None:
    options = GameOptions(checking=CHECKING_OFF, max_hints=1)
    game = backend.start(player, calls.CreateGameRequest(givens=NEWSPAPER, options=options))
    unjudged = backend.play(player, game, Move(place=Candidate(row=1, column=1, digit=4)))
    checked = backend.play(player, game, Move(check=Check()))
    print(f"3. Wrong cells: {len(unjudged.wrong_cells)}, then {len(checked.wrong_cells)}")
    backend.reward_ad(player, game, ad_id=uuid4().hex)
    game = backend.play(player, game, Move(reveal=Cell(row=1, column=1)))
    print(f"4. Revealed a {game.board[0]}, and {game.hints_left} hints are left")


def retry_a_daily(backend: Backend, player: str, today: date) -> None:
    yesterday = today - timedelta(days=1)
    lost = backend.start_daily(player, yesterday)
    mistakes = backend.solving_moves(lost)[:3]
    for move in mistakes:
        move.place.digit = move.place.digit % 9 + 1
    backend.play(player, lost, *mistakes)
    # The player won yesterday, and the phone has only now found a network.
    again = backend.start_daily(player, yesterday)
    moves = backend.solving_moves(again)
    moves[-1].time.FromDatetime(datetime.combine(yesterday, time(12), UTC))
    backend.play(player, again, *moves)
    backend.finish(player, backend.start_daily(player, today))
    streak = backend.stats(player, today).current_streak
    print(f"5. Won at attempt {again.attempt}, for a streak of {streak}")


def run_an_event(backend: Backend, staff: AdminServiceStub, player: str, today: date) -> None:
    # These two calls need an admin token.
    staff.PutCollection(admin.PutCollectionRequest(name="event", puzzles=[NewPuzzle(givens=EVENT)]))
    day = (today + timedelta(days=3)).isoformat()
    staff.SetDaily(admin.SetDailyRequest(date=day, puzzle=NewPuzzle(givens=EDITORS)))
    request = pool.ListCollectionRequest(name="event", player_id=player)
    first = backend.puzzles.ListCollection(request).puzzles[0]
    for _ in range(6):
        backend.finish(player, backend.start(player, calls.CreateGameRequest(puzzle_id=first.id)))
    progress = backend.puzzles.ListCollection(request).progress[0]
    print(f"6. Played the event's puzzle {progress.attempts} times, and won: {progress.won}")


def mend_a_streak(backend: Backend, staff: AdminServiceStub, player: str, today: date) -> None:
    missed = (today - timedelta(days=2)).isoformat()
    adjustment = admin.Adjustment(player_id=player, streak_dates=[missed], reason="Our outage")
    staff.AdjustPlayers(admin.AdjustPlayersRequest(adjustments=[adjustment], request_id="ticket-7"))
    print("9. After a repair, the streak is", backend.stats(player, today).current_streak)


def tour(address: str) -> None:
    config = (Path(__file__).resolve().parents[1] / "service-config.json").read_text()
    with grpc.insecure_channel(address, options=[("grpc.service_config", config)]) as channel:
        backend, today = Backend(channel), datetime.now(UTC).date()
        guest, player, rival = (uuid4().hex for _ in range(3))
        pause_and_continue(backend, guest)
        play_on_a_plane(backend, guest)
        play_unchecked_with_help(backend, guest)
        retry_a_daily(backend, guest, today)
        run_an_event(backend, AdminServiceStub(channel), guest, today)

        backend.sign_in(guest, player)
        duel = calls.CreateGameRequest(puzzle_id=backend.fetch(player, rivals=(rival,))[0].id)
        backend.start(rival, duel)
        backend.finish(player, backend.start(player, duel))
        print("7. After signing in, the streak is", backend.stats(player, today).current_streak)

        for _ in range(2):
            backend.pay_for_wins()
        print(f"8. Paid {backend.wallets.coins[player]} coins")
        mend_a_streak(backend, AdminServiceStub(channel), player, today)


if __name__ == "__main__":
    tour(sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051")
