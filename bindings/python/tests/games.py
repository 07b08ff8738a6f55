"""The games and rules that the tests go through."""

import random

import pytest

import gamehouse

VARIANTS = [
    ("chess", {"QueenBounty": True}),
    ("checkers", {"ForcedCapture": False}),
    ("chinese-checkers", {"Players": 3, "MoveLimit": 12}),
    ("backgammon", {"MatchLength": 3}),
    ("backgammon", {"Raccoons": True}),
    ("mancala", {"Stones": 6}),
    ("ludo", {"Players": 4, "Blockades": True}),
    ("solitaire", {"Players": 2}),
]
ALL = [(game, {}) for game in gamehouse.games()] + VARIANTS
WITH_CHOICES = [(game, rules) for game, rules in ALL if game not in ("snakes", "dicerace")]


def each(cases):
    return pytest.mark.parametrize(("game", "rules"), cases, ids=[f"{game}{rules or ''}" for game, rules in cases])


def played(game, rules, plies, seed=1):
    board, choices = gamehouse.Board(game, seed=seed, **rules), random.Random(seed)
    while len(board.history()) < plies and board.scores() is None:
        board.push(board.roll() if board.chances() else choices.choice(board.legal_moves()))
    return board
