"""The server's English, with the names by which a page tells seats apart."""

import json
import subprocess

import pytest
from google.protobuf.json_format import MessageToDict

from roundhouse_kernel.messages import Who, Words
from tests.support.paths import ROOT

WEB = ROOT / "gateway/web"
ATTACK = Words("attack", "{player} attacks the city of {rival}.", rival=Who(0), player=Who(1))


def with_aliases(words, plain, aliases):
    phrase, english = MessageToDict(words.phrase()), words.english(plain)
    script = f"""import {{ aliased, withAliases }} from "./src/words/aliases";
        const [phrase, english, plain, aliases] = {json.dumps([phrase, english, plain, aliases])};
        console.log(withAliases(phrase, english, aliased(plain, aliases)));"""
    for command in [WEB / "node_modules/.bin/esbuild", "--bundle"], ["node"]:
        script = subprocess.check_output(command, input=script, cwd=WEB, text=True)
    return script.strip()


@pytest.mark.parametrize("name", ["Anna", "a", "$& (.*"])
def test_two_seats_of_one_name_are_told_apart_in_one_line(name):
    line = with_aliases(ATTACK, [name, name], [f"{name} 1", f"{name} 2"])

    assert line == f"{name} 2 attacks the city of {name} 1."


def test_a_name_that_is_also_a_word_of_the_line_is_left_alone():
    assert with_aliases(ATTACK, ["city", "standard"], ["city 1", "Bot"]) == "Bot attacks the city of city."
