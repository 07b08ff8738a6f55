import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout


def test_the_learner_beats_a_random_player_and_never_loses():
    rows = re.findall(
        r"(\d+) won, +\d+ drawn, +(\d+) lost", run(sys.executable, EXAMPLES / "learn_tictactoe.py", "3000")
    )
    assert int(rows[0][0]) > 75
    assert [lost for _, lost in rows] == ["0"] * 5


@pytest.mark.skipif("GAMEHOUSE_ENGINE" not in os.environ, reason="GAMEHOUSE_ENGINE does not name the binary")
@pytest.mark.parametrize("game", [["mancala", "-o", "Stones=3"], ["ludo"]])
def test_the_agent_finishes_a_tournament(game, tmp_path):
    agent = ["--engine", "name=agent", f"cmd={sys.executable}", f"args='{EXAMPLES / 'ugi_agent.py'}'"]
    rival = ["--engine", "name=random", "option.Level=0"]
    limits = ["--each", "nodes=4", "--rounds", "1", "--out", tmp_path / "t.jsonl"]
    run(os.environ["GAMEHOUSE_ENGINE"], "tournament", "--game", *game, *agent, *rival, *limits)
    games = [json.loads(line) for line in (tmp_path / "t.jsonl").read_text().splitlines()[1:]]
    assert len(games) == 2
    assert "forfeit" not in json.dumps(games)


def test_the_manuals_code_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks, names = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL), {}
    for block in blocks:
        exec(block, names)
    assert len(blocks) >= 4
