import copy
import pickle
import random
from xml.etree import ElementTree

import chess
import pytest
from games import ALL, WITH_CHOICES, each, played

import gamehouse
from gamehouse import Board


def count(board, depth):
    if depth == 0:
        return 1
    total = 0
    for move in board.legal_moves():
        board.push(move)
        total += count(board, depth - 1)
        assert board.pop() == move
    return total


@each(ALL)
def test_push_and_pop_walk_the_tree_of_perft(game, rules):
    board = played(game, rules, 3)
    position = board.position()
    assert count(board, 2) == board.perft(2) > 0
    assert board.position() == position
    assert board.legal_moves() == sorted(set(board.legal_moves()))


@each(ALL)
def test_a_game_ends_with_scores(game, rules):
    board = played(game, rules, 10**6)
    assert len(board.scores()) == board.players
    assert (board.turn, board.legal_moves(), board.chances()) == (None, [], [])
    with pytest.raises(gamehouse.IllegalMoveError, match="the game is over"):
        board.push(board.history()[-1])


def test_chess_agrees_with_python_chess():
    choices = random.Random(1)
    for _ in range(10):
        ours, theirs = Board("chess"), chess.Board()
        while ours.scores() is None:
            assert ours.legal_moves() == sorted(move.uci() for move in theirs.legal_moves)
            assert (ours.position(), ours.turn) == (theirs.fen(), int(theirs.turn == chess.BLACK))
            move = choices.choice(list(theirs.legal_moves))
            assert ours.parse(theirs.san(move)) == move.uci()
            ours.push(move.uci())
            theirs.push(move)


@pytest.mark.parametrize(
    "twin", [Board.copy, copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))]
)
def test_copies_keep_the_history_the_rules_and_the_dice(twin):
    board = Board("chess")
    for move in ["g1f3", "g8f6", "f3g1", "f6g8", "g1f3", "g8f6", "f3g1"]:
        board.push(move)
    other = twin(board)
    other.push("f6g8")
    assert (other.scores(), board.scores()) == ([0.5, 0.5], None)

    board = played("ludo", {"Players": 3}, 20)
    other = twin(board)
    assert (other.options, other.history()) == (board.options, board.history())
    rolls = [board.roll() for _ in range(40)]
    assert [other.roll() for _ in range(40)] == rolls
    assert len(set(rolls)) == 6


def test_a_pickle_of_version_1_opens_and_a_later_one_is_refused():
    state = (1, [("Stones", "3")], Board("mancala", Stones=3).position(), ["1"], 7, 0)
    board = Board("mancala")
    board.__setstate__(state)
    assert (board.history(), board.options["Stones"]) == (["1"], 3)
    with pytest.raises(gamehouse.GamehouseError, match="version 2"):
        board.__setstate__((2, "anything"))
    assert board.history() == ["1"]


@each(ALL)
def test_a_damaged_state_raises_or_gives_a_board(game, rules):
    choices, board = random.Random(1), played(game, rules, 8)
    _, _, state = board.__reduce__()
    junk = [
        None,
        -1,
        2**70,
        "",
        "\x00é",
        [],
        ["zz"],
        [("Hash", "1")],
        [("Players", "9")],
        state[2][:-3],
        state[3][::-1],
    ]
    refused = 0
    for _ in range(60):
        damaged = list(state)
        damaged[choices.randrange(len(state))] = choices.choice(junk)
        before = board.position()
        try:
            board.__setstate__(tuple(damaged))
        except (ValueError, TypeError, OverflowError):
            refused += 1
            assert board.position() == before
    assert refused > 30


@pytest.mark.parametrize(
    ("attempt", "error", "cause"),
    [
        (lambda board: board.push("e2e5"), gamehouse.IllegalMoveError, "e2e5"),
        (lambda board: board.push(""), gamehouse.IllegalMoveError, '""'),
        (lambda board: board.push(5), TypeError, "int"),
        (lambda board: board.pop(), IndexError, "no move"),
        (lambda board: board.roll(), gamehouse.IllegalMoveError, "no dice"),
        (lambda board: board.view("e5"), gamehouse.IllegalMoveError, "e5"),
        (lambda board: board.observation(2), gamehouse.GamehouseError, "from 0 to 1, not 2"),
        (lambda board: board.to_move(0), gamehouse.IllegalMoveError, "action 0 is illegal"),
        (lambda board: board.perft(-1), gamehouse.GamehouseError, "depth"),
        (lambda _: Board("poker"), gamehouse.OptionError, "poker"),
        (lambda _: Board("chess", "8/8 w"), gamehouse.PositionError, "."),
        (lambda _: Board("mancala", Stones=7), gamehouse.OptionError, "from 1 to 6"),
        (lambda _: Board("mancala", Stones=1.5), TypeError, "float"),
        (lambda _: Board("mancala", Pebbles=3), gamehouse.OptionError, "Pebbles"),
        (lambda _: Board("chess", Level=3), gamehouse.OptionError, "Engine"),
        (lambda _: Board("snakes").observation(), gamehouse.GamehouseError, "no choices"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(attempt, error, cause):
    board = Board("chess")
    with pytest.raises(error, match=cause):
        attempt(board)
    assert (board.position(), board.history()) == (chess.STARTING_FEN, [])


def test_options_may_be_spelt_as_python_would():
    assert Board("backgammon", match_length=5).options["MatchLength"] == 5
    assert Board("chess", uci_chess960=True).options["UCI_Chess960"] is True
    assert gamehouse.options("mancala")["Stones"]["range"] == (1, 6)


def test_picks_make_a_move():
    board = Board("chess")
    assert sorted(board.view("g1")["next"]) == ["f3", "h3"]
    assert board.effects(board.view("g1", "f3")["move"])["text"] == "Nf3"


def test_a_match_goes_on_to_its_next_game():
    board = Board("backgammon", MatchLength=5)
    board.push(board.roll())
    for move in (board.legal_moves()[0], "double", "drop"):
        assert board.next_game() is None
        board.push(move)
    assert sorted(board.next_game().observation(0)[-4:-2]) == [4, 5]


@each(ALL)
def test_the_picture_is_svg_with_every_place(game, rules):
    board = played(game, rules, 6)
    picture = ElementTree.fromstring(board._repr_svg_())
    view = board.view()
    assert len(picture) > len(view["places"]) + len(view["pieces"])
    assert board._repr_svg_() != played(game, rules, 0)._repr_svg_()


@each(WITH_CHOICES)
def test_moves_and_actions_convert_both_ways(game, rules):
    board = played(game, rules, 5)
    while board.chances():
        board.push(board.roll())
    encoding, firsts = board.encoding(), set()
    for move in board.legal_moves():
        actions = board.to_actions(move)
        assert board.to_move(*actions) == move
        firsts.add(actions[0])
    assert firsts <= set(board.action_mask().nonzero()[0])
    assert (board.action_mask().shape, board.observation().shape) == ((encoding.actions,), encoding.shape)


def test_the_encodings_are_as_documented():
    board = Board("chess")
    assert board.to_actions("e2e4") == [(8 * 4 + 1) * 73 + 8 + 4]
    board.push("e2e4")
    assert board.to_actions("e7e5") == [(8 * 4 + 1) * 73 + 8 + 4]
    assert board.observation()[6, 4, 4] == 1
    assert board.observation()[:, 7, 7].tolist() == [0] * 9 + [1, 0, 0, 1, 0, 1, 1, 0, 0]

    assert Board("checkers").to_actions("11-15") == [4 * 10]
    assert Board("checkers").observation()[0, 0].tolist() == [0, 1] * 4
    assert Board("checkers", "B:W14,23:B9").to_actions("9x18x27") == [4 * 8 + 1, 4 * 17 + 1]
    assert Board("mancala").observation(1).tolist() == [*[4] * 6, 0, *[4] * 6, 0, 0]
    assert Board("tictactoe").to_actions("a2") == [3]
    assert Board("solitaire").to_actions("d2d4") == [4 * (7 + 3)]
    assert Board("chinese-checkers").to_actions("d1e5") == [6, 14]

    board = Board("backgammon")
    board.push("r31")
    assert board.to_actions("8/5,6/5") == [6 * 7 + 2, 6 * 5]
    assert board.to_move(6 * 5, 6 * 7 + 2) == "8/5,6/5"
    assert board.observation()[20:24].tolist() == [1, 1, 1, 2]
    assert board.observation()[196:202].tolist() == [1, 0, 1, 0, 0, 0]

    board = Board("ludo")
    board.push("r6")
    assert board.action_mask().nonzero()[0].tolist() == [0]
    assert board.observation()[116:].tolist() == [1, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0]


def test_chess_has_pettingzoos_actions():
    """Its table of moves needs no pygame, which the package around it does."""
    import runpy
    from pathlib import Path

    import pettingzoo

    theirs = runpy.run_path(str(Path(pettingzoo.__file__).parent / "classic/chess/chess_utils.py"))
    for fen in ("r3k2r/pP1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq c6 0 2", chess.STARTING_FEN):
        for board in (chess.Board(fen), chess.Board(fen).mirror()):
            mask = Board("chess", board.fen()).action_mask()
            assert mask.nonzero()[0].tolist() == sorted(theirs["legal_moves"](board))
