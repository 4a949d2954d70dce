import os

import pytest

from core.errors import InputError
from core.files.writing import atomic

posix = pytest.mark.skipif(os.name != "posix", reason="links need privileges on Windows")


@posix
@pytest.mark.parametrize("name", ["or.csv", "nodir/../or.csv", "soft.csv", "hard.csv", "up/or.csv"])
def test_a_file_in_use_is_known_by_any_path(tmp_path, name):
    (data := tmp_path / "or.csv").touch()
    (tmp_path / "soft.csv").symlink_to(data)
    (tmp_path / "hard.csv").hardlink_to(data)
    (tmp_path / "up").symlink_to(tmp_path)
    atomic.refuse_replacing(tmp_path / "other.csv", [data])
    with pytest.raises(InputError, match=r"or\.csv"):
        atomic.refuse_replacing(tmp_path / name, [data])


@posix
def test_a_loop_of_links_is_refused(tmp_path):
    (first := tmp_path / "a.csv").symlink_to(second := tmp_path / "b.csv")
    second.symlink_to(first)
    for path in (first, first / "inside.csv"):
        atomic.refuse_replacing(path, [tmp_path])
        with pytest.raises(InputError, match="links"), atomic.replacing(path):
            pass
    assert first.is_symlink()


def test_old_part_files_go_but_not_one_that_is_being_written(tmp_path):
    old, theirs = tmp_path / f".{'a' * 32}.part", tmp_path / "film.part"
    for path in (old, theirs):
        path.touch()
        os.utime(path, (0, 0))
    with atomic.replacing(tmp_path / "slow"), atomic.replacing(tmp_path / "quick"):
        pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["film.part", "quick", "slow"]


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_file_that_another_program_holds_is_kept_and_the_cause_is_named(tmp_path):
    (path := tmp_path / "points.csv").write_bytes(b"old")
    with path.open("rb"), pytest.raises(InputError, match="Excel"), atomic.replacing(path) as file:
        file.write(b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
