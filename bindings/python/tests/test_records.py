import gzip
import pickle

import pytest
from games import ALL, each, played

import gamehouse
from gamehouse import Board, Record, parse_records, read_records, write_records

ANNOTATED = '[White "Ann"]\n[Black "Bo"]\n[Event "Club"]\n\n1. e4! {Best by test.} (1. d4 d5) e5 2. Nf3 1-0\n'


@each(ALL)
def test_any_game_is_written_and_read(game, rules, tmp_path):
    boards = [played(game, rules, plies) for plies in (7, 10**6)]
    write_records(tmp_path / "games.game", map(Record, boards))
    for record, board in zip(read_records(tmp_path / "games.game"), boards, strict=True):
        (read,) = record.boards()
        assert (read.game, read.options, read.history()) == (board.game, board.options, board.history())
        assert record.results == [board.scores()]


@pytest.mark.parametrize(
    ("game", "ending"), [("chess", "pgn"), ("checkers", "pdn"), ("backgammon", "mat"), ("backgammon", "sgf")]
)
def test_a_games_own_format_keeps_moves_and_names(game, ending):
    board = played(game, {}, 10**6)
    (record,) = parse_records(Record(board, names=["Zoë", "Bo"]).text(ending))
    assert (record.names, record.boards()[0].position()) == (["Zoë", "Bo"], board.position())


def test_notes_survive_reading_pickling_and_writing(tmp_path):
    (tmp_path / "club.gz").write_bytes(gzip.compress(ANNOTATED.encode()))
    record = pickle.loads(pickle.dumps(next(read_records(tmp_path / "club.gz"))))
    first = record.trees()[0]["plies"][0]
    assert (first["move"], first["glyphs"], first["comment"]) == ("e2e4", [1], "Best by test.")
    assert [ply["move"] for ply in first["variations"][0]["plies"]] == ["d2d4", "d7d5"]
    assert (record.tags["Event"], record.results) == ("Club", [[1, 0]])
    assert "Best by test." in record.text("pgn")


def test_a_damaged_game_is_named_and_the_others_can_be_read():
    text, errors = ANNOTATED + '\n[Event "Bad"]\n\n1. e5 *\n\n' + ANNOTATED, []
    with pytest.raises(gamehouse.RecordError, match=r"9.*e5"):
        list(parse_records(text))
    assert (len(list(parse_records(text, on_error=errors.append))), len(errors)) == (2, 1)
    with pytest.raises(OSError, match=r"missing\.pgn"):
        next(read_records("missing.pgn"))


def test_no_good_file_is_lost(tmp_path):
    path = tmp_path / "club.pgn"
    path.write_text(ANNOTATED)
    with pytest.raises(ValueError, match="is for chess"):
        write_records(path, [Record(Board("chess")), Record(Board("ludo"))])
    with pytest.raises(TypeError):
        write_records(path, [Record(Board("chess")), "e2e4"])
    with pytest.raises(ValueError, match="no record"):
        write_records(path, [])
    assert path.read_text() == ANNOTATED
    assert list(tmp_path.iterdir()) == [path]
