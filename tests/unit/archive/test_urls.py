"""PostgreSQL's library would put these passwords in the log, so they are refused when a process starts."""

import pytest
from psycopg.conninfo import conninfo_to_dict

from roundhouse_runtime.settings import Settings, SettingsError

NAME = "ROUNDHOUSE_ARCHIVE_URL"


@pytest.mark.parametrize(
    "rest",
    [
        *(f"anna:se{character}zret@db/games" for character in ("%", "%00", "@", "/", " ")),
        "anna:1882/zret@db/games",
        "anna:sezret@[db/games",
        "anna@db/games?password=se%zret",
    ],
)
def test_a_url_that_would_be_misread_is_refused_and_not_repeated(rest):
    with pytest.raises(SettingsError, match="percent-encoded") as refused:
        Settings.parse({NAME: f"postgresql://{rest}"})
    assert "zret" not in str(refused.value)


@pytest.mark.parametrize(
    ("rest", "password"),
    [
        ("anna:se%40%2F%25%20cret@db.example:5432/games?sslmode=require", "se@/% cret"),
        ("anna:s!e$c:r?e+t=@one:5432,[::1]:5433/games", "s!e$c:r?e+t="),
        ("/games?host=/run/postgresql&password=secret", "secret"),
        ("%2Frun%2Fpostgresql/games", None),
        ("", None),
    ],
)
def test_a_sound_url_is_taken(rest, password):
    assert (
        conninfo_to_dict(Settings.parse({NAME: f"postgresql://{rest}"}).archive_url).get("password")
        == password
    )
