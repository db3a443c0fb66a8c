"""OpenSpiel's Ultimate, in our notation. It is a black box, which splits a free move into two actions."""

import time

import pyspiel  # type: ignore[import-not-found]

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
EXPLORATION = 1.4
MEGABYTES = 1000


class Game:
    """A game in progress. A move is two digits: board, then square."""

    def __init__(self) -> None:
        self.state = GAME.new_initial_state()

    def _board(self) -> int | None:
        """The board that the next action is in, from 1, or None if that action picks one."""
        name: str = self.state.action_to_string(self.state.legal_actions()[0])
        return None if name.startswith("Choose") else int(name.removeprefix("Local board ")[0]) + 1

    def legal_moves(self) -> list[int]:
        if self.state.is_terminal():
            return []
        actions: list[int] = self.state.legal_actions()
        if board := self._board():
            return [10 * board + square + 1 for square in actions]
        return [10 * (pick + 1) + square + 1 for pick in actions for square in self.state.child(pick).legal_actions()]

    def play(self, move: int) -> None:
        if move not in self.legal_moves():
            raise ValueError(f"OpenSpiel does not allow {move} in\n{self.state}")
        if self._board() is None:
            self.state.apply_action(move // 10 - 1)
        self.state.apply_action(move % 10 - 1)

    def result(self) -> str | None:
        """x, o or draw, once the game is over."""
        return {1: "x", -1: "o", 0: "draw"}[self.state.returns()[0]] if self.state.is_terminal() else None

    def let_bot_move(self, playouts: int, seed: int) -> int:
        """Its C++ MCTSBot, with the solver on, has all of its playouts for each action of a free move."""
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(GAME, rollouts, EXPLORATION, playouts, MEGABYTES, True, seed, False)

        def act() -> int:
            action: int = bot.step(self.state)
            self.state.apply_action(action)
            return action + 1

        board = self._board() or act()
        return 10 * board + act()


def playouts_per_second(count: int) -> float:
    """Random games from the empty board, made in C++, by processor time."""
    # A search of one step builds no tree: it only evaluates the root, by all of these playouts.
    bot = pyspiel.MCTSBot(GAME, pyspiel.RandomRolloutEvaluator(count, 1), EXPLORATION, 1, MEGABYTES, False, 1, False)
    started = time.process_time()
    bot.mcts_search(GAME.new_initial_state())
    return count / (time.process_time() - started)
