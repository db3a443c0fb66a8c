"""`solve ultimate` against OpenSpiel's bot. Each finished game is a line in a log, so a stopped match resumes."""

import hashlib
import json
import math
import statistics
import subprocess
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from open_spiel_game import Game

OUR_MILLISECONDS = 100
THEIR_PLAYOUTS = 40_000


@dataclass
class Played:
    our_side: str
    result: str
    moves: list[int]
    our_playouts: list[int]
    our_seconds: list[float]
    their_seconds: list[float]

    @property
    def points(self) -> float:
        return {self.our_side: 1.0, "draw": 0.5}.get(self.result, 0.0)


def play(solve: Path, number: int) -> Played:
    """Ours starts afresh for each game, and is idle while the opponent thinks."""
    game, played = Game(), Played("xo"[number % 2], "", [], [], [], [])
    command = [str(solve), "ultimate", "--think", str(OUR_MILLISECONDS)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as ours:
        assert ours.stdin and ours.stdout
        while not (result := game.result()):
            if len(played.moves) % 2 == number % 2:
                print("-".join(map(str, played.moves)) or "-", file=ours.stdin, flush=True)
                _, move, _, playouts, microseconds = ours.stdout.readline().split("\t")
                game.play(int(move))
                played.moves.append(int(move))
                played.our_playouts.append(int(playouts))
                played.our_seconds.append(int(microseconds) / 1e6)
            else:
                started = time.process_time()
                played.moves.append(game.let_bot_move(THEIR_PLAYOUTS, seed=100 * number + len(played.moves)))
                played.their_seconds.append(time.process_time() - started)
    played.result = result
    return played


def tally(games: list[Played]) -> str:
    points = [game.points for game in games]
    counts = f"{points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost"
    return f"{statistics.mean(points):.1%} of {len(games)}: {counts}"


def run(solve: Path, count: int) -> bool:
    # Named after the program, so that two builds' games are never mixed.
    log = Path(f"target/ultimate-match-{hashlib.sha256(solve.read_bytes()).hexdigest()[:10]}.jsonl")
    log.touch()
    games = [Played(**json.loads(line)) for line in log.read_text().splitlines()][:count]
    while len(games) < count:
        games.append(play(solve, len(games)))
        with log.open("a") as file:
            print(json.dumps(asdict(games[-1])), file=file)
        print(f"  so far {tally(games)}", flush=True)

    points = [game.points for game in games]
    margin = 1.96 * statistics.pstdev(points) / math.sqrt(count)
    print(f"Match: {tally(games)} (95% interval ±{margin:.1%}; target 80%)")
    for side in sorted({game.our_side for game in games}, reverse=True):
        print(f"  as {side.upper()}: {tally([game for game in games if game.our_side == side])}")
    ours = [seconds for game in games for seconds in game.our_seconds]
    theirs = [seconds for game in games for seconds in game.their_seconds]
    playouts = statistics.median(playouts for game in games for playouts in game.our_playouts)
    print(f"  our move: mean {1000 * statistics.mean(ours):.0f} ms, median {playouts:,.0f} playouts")
    print(f"  their move: mean {1000 * statistics.mean(theirs):.0f} ms of processor time")
    print(f"  {len({tuple(game.moves) for game in games})} different games, in {log}")
    return statistics.mean(points) >= 0.8
