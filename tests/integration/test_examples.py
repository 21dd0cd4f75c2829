"""The programs in examples/ play whole games on a real platform."""

import re
import shutil
import subprocess
import sys

import pytest

from roundhouse.client import Client
from roundhouse_proto.api.v1 import calls
from roundhouse_proto.api.v1.games_pb2 import Invitation
from roundhouse_proto.civilization.v1.options_pb2 import Options
from roundhouse_proto.tournaments.v1.tournament_pb2 import Command, Regulations, Start
from tests.support.paths import ROOT
from tests.support.platform import environment
from tests.support.waiting import eventually

EXAMPLES = ROOT / "examples"
SHORT = Options(round_limit=2)


def test_the_example_bot_plays_out_its_invitations_and_its_tournament_tables(platform):
    command = [sys.executable, EXAMPLES / "bot.py", platform.url]
    with (
        subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, text=True) as bot,
        Client(platform.url) as host,
    ):
        try:
            player = bot.stdout.readline().split()[-1]
            seats = [Invitation(player=player), Invitation(bot="random")]
            host.call(calls.CancelGameRequest(id=host.create_game("1882", [*seats, Invitation(open=True)])))
            games = [host.create_game("civilization", seats, SHORT) for _ in range(2)]
            rules = Regulations(name="Cup", title="civilization", rounds=1, options={"civilization": SHORT})
            cup = host.create_tournament(rules).id
            host.call(calls.AddEntrantsRequest(id=cup, entrants=[{"player": player}, {"bot": "random"}]))
            host.command(cup, Command(start=Start()))

            eventually(lambda: host.tournament(cup).winners and all(host.game(id).finished for id in games))

            assert bot.poll() is None
            assert [host.game(id).seats[0].name for id in games] == ["Example bot"] * 2
        finally:
            bot.kill()


def run(folder, *command, **settings):
    ran = subprocess.run(command, cwd=folder, env=environment(**settings), capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """A copy of the TypeScript example, installed."""
    if not shutil.which("npm"):
        pytest.skip("the TypeScript example needs Node 20 and npm")
    folder = tmp_path_factory.mktemp("typescript")
    for name in "package.json", "package-lock.json", "play.ts":
        shutil.copy(EXAMPLES / "typescript" / name, folder)
    run(folder, "npm", "ci", "--prefer-offline", "--no-audit", "--ignore-scripts")
    return folder


def test_a_client_generated_from_the_openapi_file_compiles_and_plays_a_game(platform, package):
    run(package, "npm", "run", "generate", ROUNDHOUSE_URL=platform.url)

    printed = run(package, "npm", "start", ROUNDHOUSE_URL=platform.url)

    names = re.findall(r"^Place [12]: (.+)$", printed, re.MULTILINE)
    assert len(names) == 2
    assert "TypeScript" in names


def test_the_guides_listener_goes_on_with_a_new_ticket_once_its_own_is_refused(platform, package):
    (follow,) = re.findall(r"```js\n(.*?)```", (EXAMPLES.parent / "docs/api.md").read_text(), re.DOTALL)
    (package / "follow.js").write_text(
        f"""import {{ EventSource as Real }} from "eventsource";
        let opened = 0;
        class EventSource extends Real {{
          constructor(url) {{ super(opened++ ? url : `${{url}}-expired`); }}
        }}
        {follow}
        follow(...process.argv.slice(2), (update) => {{
          console.log(opened, update.version);
          process.exit();
        }});"""
    )
    with Client(platform.url) as client:
        game = client.create_game("1882", 2, private=True)
        listed = client.moves(game)
        client.play(game, listed.version, listed.moves[0].move)

        printed = run(
            package, "node", "follow.js", f"{platform.url}/v1", client.token, game, str(listed.version)
        )

    assert printed == f"2 {listed.version + 1}\n"


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (EXAMPLES / "typescript/package-lock.json").read_text()
