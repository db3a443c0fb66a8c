"""The rows of `scripts/bench ultimate` that need OpenSpiel. Exits with 1 if one misses its target."""

import argparse
import resource
import statistics
import subprocess
import sys
from pathlib import Path

import match
import open_spiel_game

PUBLISHED_COUNTS = [81, 720, 6_336, 55_080, 473_256, 4_020_960, 33_782_544, 281_067_408]
RANDOM_GAMES = 3000
ROUNDS = 5
OUR_PLAYOUTS = 1_000_000
THEIR_PLAYOUTS = 40_000


def workshop(*words: object) -> list[str]:
    command = ["target/release/workshop", "ultimate", *map(str, words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def agrees(line: str) -> bool:
    """A line holds each turn as `move:legal,moves`, and then the result."""
    *turns, result = line.split()
    game = open_spiel_game.Game()
    for turn in turns:
        move, legal = turn.split(":")
        if game.legal_moves() != [int(other) for other in legal.split(",")]:
            return False
        game.play(int(move))
    return game.result() == result


def rules() -> bool:
    counts = [int(line) for line in workshop("counts", len(PUBLISHED_COUNTS))]
    print(f"Move counts: {counts}, {'as' if counts == PUBLISHED_COUNTS else 'NOT as'} published")
    games = workshop("random-games", RANDOM_GAMES)
    agreed = sum(map(agrees, games))
    print(f"Rules: the same legal moves and result as OpenSpiel in {agreed} of {len(games)} random games")
    return counts == PUBLISHED_COUNTS and agreed == RANDOM_GAMES


def our_playouts_per_second() -> float:
    def seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    started = seconds()
    workshop("playouts", OUR_PLAYOUTS)
    return OUR_PLAYOUTS / (seconds() - started)


def playouts() -> bool:
    # Turn about, so that a busy moment slows both.
    rounds = [(our_playouts_per_second(), open_spiel_game.playouts_per_second(THEIR_PLAYOUTS)) for _ in range(ROUNDS)]
    ours = statistics.median(rate for rate, _ in rounds)
    theirs = statistics.median(rate for _, rate in rounds)
    print(f"Random playouts a second: ours {ours:,.0f}, OpenSpiel {theirs:,.0f}: {ours / theirs:.1f} times (target 20)")
    return ours >= 20 * theirs


def main() -> bool:
    parser = argparse.ArgumentParser(prog="scripts/bench ultimate")
    parser.add_argument("row", choices=["rules", "playouts", "match"])
    parser.add_argument("--games", type=int, default=200, help="in the match")
    parser.add_argument("--solve", type=Path, default=Path("target/release/solve"), help="our player in the match")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    if arguments.row == "match":
        return match.run(arguments.solve, arguments.games)
    return rules() if arguments.row == "rules" else playouts()


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
