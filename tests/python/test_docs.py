import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "python.md"
EXAMPLES = re.findall(r"^```python\n(.*?)^```", PAGE.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_the_example_runs(number, tmp_path, request):
    if "Fox.glb" in EXAMPLES[number]:
        (tmp_path / "Fox.glb").symlink_to(request.getfixturevalue("fox_file"))
    (tmp_path / "example.py").write_text(EXAMPLES[number])
    subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)
    assert not list(tmp_path.rglob("*.failed"))
