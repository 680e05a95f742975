import re
from pathlib import Path


def test_the_example_prints_what_its_comments_say(capsys):
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    example = page.split("## The rule engine")[1].split("```python\n")[1].split("```")[0]
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", example)
