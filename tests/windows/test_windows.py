"""What only the Windows build meets."""

import pytest

from harness import output, refusal


def test_backslashes_and_drive_letters(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/core.dice").write_text("def hit = d8 == 1")
    (tmp_path / "rules/main.dice").write_text('import "core.dice"\r\nP(hit)\r\n')
    assert "(1/8)" in output("run", r"rules\main.dice", cwd=tmp_path)
    assert "(1/8)" in output("run", "Z:" + str(tmp_path / "rules/main.dice").replace("/", "\\"))


def test_a_name_in_another_case_is_the_same_file(tmp_path):
    (tmp_path / "table.txt").write_text("1 50%\n2 50%\n")
    assert "being read" in refusal("check", "table.txt", "d2", "--output", "TABLE.TXT", cwd=tmp_path)


def test_the_null_device_is_written_to(tmp_path):
    assert output("d6", "--output", "NUL", cwd=tmp_path) == ""
    assert list(tmp_path.iterdir()) == []


def test_single_quotes_as_cmd_passes_them_on():
    assert "use double quotes" in refusal("'4d6", "drop", "lowest'")


@pytest.mark.parametrize("ending", [".png", ".xlsx"])
def test_a_format_that_is_missing_here_is_refused(ending, tmp_path):
    assert f"does not write {ending}" in refusal("d6", "--output", "odds" + ending, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []
