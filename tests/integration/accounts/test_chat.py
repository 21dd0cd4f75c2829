import pytest

from tests.support.accounts.helpers import chat_lines, given, say
from tests.support.gateway.visitor import refusal


@pytest.fixture
def talk(visitor):
    anna, ben = visitor("Anna"), visitor("Ben")
    return anna, ben, anna.create(anna, ben)


def test_players_write_watchers_read_and_text_stays_text(talk, visitor, stranger):
    anna, _, game = talk
    text, version = "<b>{player}</b> %s 张伟 👩‍🚀", anna.read(game)["version"]

    given(say(anna, game, text))

    [line] = stranger.read(f"{game}/chat")["lines"]
    assert (line["number"], line["player"], line["name"], line["text"]) == (1, anna.id, "Anna", text)
    assert refusal(say(visitor("Cleo"), game, "Hello")) == (403, "not_seated")
    assert anna.read(game)["version"] == version


def test_the_chat_of_a_private_game_is_as_hidden_as_that_of_no_game(visitor, stranger):
    anna, cleo = visitor("Anna"), visitor("Cleo")
    game = anna.create(anna, anna, private=True)
    given(say(anna, game, "Psst"))

    assert chat_lines(anna, game) == ["Psst"]
    for path in game, "/v1/games/none":
        for response in stranger.get(f"{path}/chat"), cleo.get(f"{path}/chat"), say(cleo, path, "Hello"):
            assert refusal(response) == (404, "unknown_game")


def test_a_line_that_is_blank_too_long_or_has_controls_is_refused(talk):
    anna, _, game = talk

    for text in " ", "x" * 501, "a\nb", "\x1b[2J", "\u202eab":
        assert refusal(say(anna, game, text))[0] == 422
    assert say(anna, game, "x" * 500).status_code == 201


def test_a_repeat_with_the_same_key_says_nothing_twice(talk):
    anna, _, game = talk

    assert [given(say(anna, game, "Hello", key="k"))["number"] for _ in range(2)] == [1, 1]
    assert chat_lines(anna, game) == ["Hello"]


def test_muting_hides_lines_from_the_muter_alone_and_pages_lead_past_them(talk):
    anna, ben, game = talk
    for speaker, text in (ben, "one"), (ben, "two"), (anna, "three"):
        given(say(speaker, game, text))

    given(anna.post(f"/v1/players/{ben.id}/mute"))

    assert anna.read(f"{game}/chat", limit=2) == {"lines": [], "next_after": 2, "has_more": True}
    assert chat_lines(anna, game, after=2) == ["three"]
    assert chat_lines(ben, game) == ["one", "two", "three"]
    assert anna.read("/v1/players/me/mutes")["players"] == [{"id": ben.id, "name": "Ben"}]
    given(anna.post(f"/v1/players/{ben.id}/unmute"))
    assert chat_lines(anna, game) == ["one", "two", "three"]


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": 201}, {"after": -1}])
def test_a_page_past_the_limits_is_refused(talk, query):
    anna, _, game = talk

    assert refusal(anna.get(f"{game}/chat", params=query)) == (422, "chat_page")
