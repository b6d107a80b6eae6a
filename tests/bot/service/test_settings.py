import pytest

from bot.service.settings import Settings, SettingsError, load_settings
from tests.standin.server import ROOT


@pytest.fixture(autouse=True)
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "LOG_LEVEL", "SHARD_COUNT", "SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dotenv_saved_on_windows(dotenv, encoding):
    dotenv.write_bytes('DISCORD_TOKEN = " a.b-c " \r\n LOG_LEVEL=debug \r\n'.encode(encoding))
    assert load_settings() == Settings("a.b-c", "DEBUG")


def test_the_environment_wins(dotenv, monkeypatch):
    dotenv.write_text("DISCORD_TOKEN=file\nSHARD_COUNT=4\nSHARD_IDS=2, 3\n")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert load_settings() == Settings("environment", "INFO", 4, (2, 3))
    assert "environment" not in repr(load_settings())


def test_the_example_needs_only_a_token(dotenv):
    dotenv.write_text((ROOT / ".env.example").read_text().replace("TOKEN=", "TOKEN=abc"))
    assert load_settings() == Settings("abc")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("DISCORD_TOKEN=", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=Bot hunter2", '^DISCORD_TOKEN starts with "Bot". Remove [^.]*.$'),
        ("DISCORD_TOKEN=Bottle hunter2", "has a space"),
        ("DISCORD_TOKEN=“hunter2”", "stray character"),
        ("LOG_LEVEL=hunter2", "LOG_LEVEL must be one of"),
        ("SHARD_COUNT=0", "SHARD_COUNT must"),
        ("SHARD_COUNT=hunter2", "SHARD_COUNT must"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        *((f"SHARD_COUNT=2\nSHARD_IDS={ids}", "from 0 to 1") for ids in ("2", "0,0", "-1", ",")),
    ],
)
def test_bad_values(dotenv, lines, message):
    dotenv.write_text(f"DISCORD_TOKEN=hunter2\n{lines}", encoding="utf-8")
    with pytest.raises(SettingsError, match=message) as error:
        load_settings()
    assert "hunter2" not in str(error.value)


def test_a_shard_count_alone_means_all_of_them(dotenv):
    dotenv.write_text("DISCORD_TOKEN=t\nSHARD_COUNT=4")
    assert load_settings() == Settings("t", "INFO", 4, ())
