"""Amending an event and reviewing its draft, from the command line."""

from tests.support.tournaments.command_line import Terminal, cells

NAMES = ["Anna", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo"]
SHEET = "\n".join(["Name", *NAMES])


def test_amend_changes_only_what_is_given_and_drops_what_no_longer_applies(platform):
    options = "--format groups --promote 1 --rated --per-move 24h --night 22:00-08:00 --time-zone UTC"
    event = Terminal.create(platform.url, "1882", "Open", options)

    def changes(*typed):
        before = event.api.summary()["regulations"]
        event.run("amend", *typed)
        after = event.api.summary()["regulations"]
        return {field: after.get(field) for field in before | after if after.get(field) != before.get(field)}

    assert changes("--name", "Cup", "--no-rated") == {"name": "Cup", "rated": False}
    assert changes("--table-size", "3") == {"table_size": 3, "group_size": 5}
    assert changes("--scoring", "share") == {"scoring": "share", "place_points": []}
    assert changes("--format", "heats") == {"format": "heats", "group_size": 0, "promote": 0}
    slower = changes("--per-move", "48h")["clock"]["correspondence"]
    assert (slower["hours_per_move"], slower["nightly_pause"]["start"]) == (48, "22:00")
    assert changes("--bank", "1h")["clock"]["live"] == {"bank_seconds": 3600, "increment_seconds": 0}
    assert changes("--no-clock") == {"clock": None}
    changes(
        "--titles",
        "1830,civilization",
        "--title-options",
        "civilization",
        '{"civilization": {"round_limit": 3}}',
    )
    kept, _ = changes("--titles", "civilization,1889")["titles"]
    assert kept["options"]["civilization"]["round_limit"] == 3
    assert changes("--titles", "") == {"titles": []}
    assert "nobody can enter late" in event.refused("amend", "--format", "league", "--late-entry")
    assert "at least one" in event.refused("amend")


def test_a_draft_is_changed_by_name_and_drawn_again(platform):
    event = Terminal.create(platform.url, "1882", "Open", "--table-size 3 --review-pairings")
    event.run("import", "-", input=f"{SHEET}\nMistake")
    event.run("delete", "mistake")
    assert "No pairings await review" in event.refused("draft")
    event.run("start")
    event.wait_for("await")

    def draft():
        return [cells(line) for line in event.run("draft").stdout.splitlines()[2:]]

    first, second, third = draft()
    assert sorted(first[2:] + second[2:] + third[2:]) == NAMES
    event.run("reseat", first[2], "--to", "1.2")
    event.run("set-title", "1889", "--table", "1.3")
    assert draft() == [first[:2] + first[3:], [*second, first[2]], ["1.3", "1889", *third[2:]]]
    assert "ROUND.TABLE" in event.refused("reseat", "Anna", "--to", "2")

    event.run("redraw")
    assert [(row[1], len(row[2:])) for row in draft()] == [("1882", 3)] * 3
    by_name = event.run("pairings", "--round", "1", "--by-name").stdout.splitlines()[2:]
    assert [cells(line)[0] for line in by_name] == NAMES


def test_divisions_are_set_by_rating_and_by_name(platform):
    event = Terminal.create(platform.url, "1882", "Open", "--format groups --divisions Gold,Silver")
    event.run("import", "-", input=SHEET)

    def sizes():
        return {group["division"]: group["size"] for group in event.json("groups")["groups"]}

    event.run("divide-by-rating")
    before = sizes()
    assert list(before) == ["Gold", "Silver"] and sorted(before.values()) == [4, 5]
    mover = next(each["name"] for each in event.json("entrants")["entrants"] if each["division"] == "Gold")
    event.run("set-division", mover, "Silver")
    assert sizes() == {"Gold": before["Gold"] - 1, "Silver": before["Silver"] + 1}
    assert "DIVISION" in event.run("entrants").stdout
