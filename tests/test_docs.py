"""The manual's examples, run as written."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.servers import MOB

ROOT = Path(__file__).parent.parent
UNLINKED = str.maketrans("-", " ", "`'")  # as a heading becomes its link


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)\n *```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return found


def test_the_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks("python.md", "python") + blocks("gymnasium.md", "python")), names)
    assert names["info"]["regret"] > 0
    assert 0 < sum(names["regrets"]) / len(names["regrets"]) < 30  # Random has about 52.


def test_the_command_examples(mob, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in blocks("commands.md", "sh")[0].splitlines():
        assert mob(*line.split()[1:])[0] == 0


def test_the_examples_for_your_own_agent(mob, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    *files, script = blocks("agents.md", "python")
    for code in files:
        Path(code.splitlines()[0].removeprefix("# ")).write_text(code, encoding="utf-8")
    for line in "\n".join(blocks("agents.md", "sh")).splitlines():
        code, output, errors = mob(*line.split()[1:])
        assert (code, ".py, line" in output) == (0, False), errors
    assert "my_agent,spiral" in output
    exec(script, {})


def test_the_readme_has_a_small_animation_and_a_ten_line_agent_that_beats_greedy(mob, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (agent,) = blocks("../README.md", "python")
    Path("mine.py").write_text(agent, encoding="utf-8")
    code, output, _ = mob(*blocks("../README.md", "sh")[-1].split()[1:])
    assert (code, len(agent.splitlines())) == (0, 10)
    assert "mine, compared with Greedy: better" in output
    assert (ROOT / "docs/images/game.gif").stat().st_size < 1_500_000


def test_the_recipes_for_a_new_feature_and_a_new_model(tmp_path):
    package = shutil.copytree(ROOT / "server/mixture_of_bandits", tmp_path / "mixture_of_bandits")
    declaration, value, row = (block.strip() for block in blocks("contributing.md", "py"))
    for file, before, addition in (
        ("world/features.py", "\nclass FeatureTable", f"{declaration}\n"),
        ("world/features.py", "        values[PATH_GOLD, action]", f"        {value}\n"),
        ("agents/models.py", "from ..world.moves", "from ..world.features import DEST_STONE\n"),
        ("agents/models.py", '        linear("mob_global"', f"        {row}\n"),
    ):
        source = package / file
        source.write_text(source.read_text(encoding="utf-8").replace(before, addition + before, 1), encoding="utf-8")
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    subprocess.run(
        [*MOB, "run", "--model", "mob_both", "--save", "new.json"], cwd=tmp_path, env=environment, check=True
    )
    assert re.search(r'"dest_stone":-?0\.\d*[1-9]', (tmp_path / "new.json").read_text())


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in target.read_text(encoding="utf-8").lower().translate(UNLINKED)
