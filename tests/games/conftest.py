import pytest


@pytest.fixture
def game_file(tmp_path):
    """Writes a text, after replacing each old part of it by a new one."""
    written = []

    def write(text, *changes):
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        written.append(tmp_path / f"game {len(written)}.toml")
        written[-1].write_text(text, encoding="utf-8")
        return str(written[-1])

    return write
