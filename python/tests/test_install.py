"""Installing as a user does, into an environment that has nothing else."""

import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from grids import PUZZLE, ROOT, SOLVED, line

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).absolute()


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def built_wheel(folder):
    (wheel,) = (TARGET / "python" / "wheels").glob("*-abi3-*.whl")
    return wheel


def git_address(folder):
    """A repository of the working tree. It must equal that, since they share a target folder."""
    names = output("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    output(*git, "init", "--quiet")
    output(*git, "add", "--all")
    output(*git, "commit", "--quiet", "--no-gpg-sign", "--message=Snapshot")
    return f"git+{folder.as_uri()}"


# It compiles the library again, so only scripts/check-release asks for it.
SOURCES = [built_wheel, git_address] if "SUDOKU_CHECK_FROM_GIT" in os.environ else [built_wheel]


@pytest.mark.parametrize("source", SOURCES)
def test_a_fresh_install_runs_the_readme_example_without_numpy(source, tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv" / "bin" / "python"
    # Unoptimised and in the usual folder, the dependencies are already compiled.
    build = {"CARGO_TARGET_DIR": str(TARGET), "MATURIN_PEP517_ARGS": "--profile dev"}
    pip = [sys.executable, "-m", "pip", "--python", python]
    output(*pip, "install", source(tmp_path / "source"), env=os.environ | build)

    example = examples(ROOT / "README.md")[0]
    assert "twice in" in output(python, "-c", example, cwd=tmp_path)
    assert "pass" in output(python.with_name("sudoku-check"), line(SOLVED))
    script = "import sys, sudoku_check; print(sudoku_check.check_file(sys.argv[1]))"
    assert "8 is twice in row 2" in output(python, "-c", script, ROOT / "examples" / "photo.jpg")
    assert "Checked 8 records" in output(python, "-c", script, ROOT / "examples" / "book.pdf")
    link = ROOT / "examples" / "drawn-link.txt"
    assert "pass" in output(python.with_name("sudoku-check"), "--expect=unique", link)
    script = "import sudoku_check; sudoku_check.check_many([])"
    refusal = subprocess.run([python, "-c", script], capture_output=True, text=True, cwd=tmp_path)
    assert "pip install numpy" in refusal.stderr


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("test.csv").write_text(f"puzzle\n{line(SOLVED)}\n")
    Path("train.csv").write_text(f"puzzle\n{line(SOLVED)}\n")
    pq.write_table(pa.table({"puzzle": [line(SOLVED), line(PUZZLE)]}), "test.parquet")
    pq.write_table(pa.table({"puzzle": [line(SOLVED)]}), "train.parquet")
    pages = [ROOT / "docs" / "python.md", ROOT / "docs" / "datasets.md"]
    pages += sorted((ROOT / "docs" / "guides").glob("*.md"))
    blocks = [block for page in pages for block in examples(page) if "spark" not in block]
    names = {}
    for block in blocks:
        exec(block, names)
    assert names["leaked"] == [2]
    assert pq.read_table("clean.parquet")["puzzle"].to_pylist() == [line(PUZZLE)]
