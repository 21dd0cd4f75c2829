"""Answers as text. Each function returns whole lines, so that a long table is printed as it grows."""

from collections.abc import Sequence

from roundhouse.routes.text import Document, itinerary, printable, proof_note, shortened

MAX_NAME_WIDTH = 40


class AnswerTable:
    def __init__(self, names: Sequence[str]) -> None:
        self._width = min(max(map(len, ["Position", *names])), MAX_NAME_WIDTH)
        self._heading = self._row("Position", "Train", "Revenue", "Stops") + "\n"

    def rows(self, name: str, answer: Document, ms: float, currency: str) -> str:
        """The first answer's rows come with the heading."""
        heading, self._heading = self._heading, ""
        lines = [
            self._row(
                name,
                "all",
                f"{currency}{answer['revenue']}",
                f"({proof_note(answer, currency)}, {ms:.2f} ms)",
            )
        ]
        for route in answer["routes"]:
            lines.append(
                self._row("", _train(route), f"{currency}{route['revenue']}", itinerary(route, currency))
            )
        return heading + "\n".join(lines)

    def _row(self, name: str, train: str, revenue: str, rest: str) -> str:
        name = shortened(printable(name), MAX_NAME_WIDTH)
        return f"{name:<{self._width}}  {printable(train):>5}  {revenue:>7}  {rest}"


def ranking(name: str, ranked: Document, ms: float, currency: str) -> str:
    current = ranked["current"]
    proof = proof_note(current, currency)
    lines = [f"{printable(name)}: {currency}{current['revenue']} with nothing built ({proof}, {ms:.2f} ms)"]
    rows = [
        [
            str(rank),
            _best(option["run"], currency),
            f"{'-' if option['gain'] < 0 else '+'}{currency}{abs(option['gain'])}" if option["gain"] else "",
            f"{currency}{option['build']['cost']}" if option["build"]["cost"] else "",
            printable(option["build"]["label"]),
        ]
        for rank, option in enumerate(ranked["builds"], 1)
    ]
    lines += (
        _aligned(">>>><", ["Rank", "Run", "Gain", "Cost", "Build"], rows)
        if rows
        else ["Nothing can be built."]
    )
    return "\n".join(lines) + "\n"


def game(runs: Sequence[Document], totals: Sequence[Document], currency: str) -> str:
    if not runs:
        return "No train has run in this game."
    money = ["Earned", "Best", "Missed"]
    each = [
        [str(r["action"]), r["round"], r["corporation"], r["president"], *_money(r, currency)] for r in runs
    ]
    sums = [[total["corporation"], str(total["runs"]), *_money(total, currency)] for total in totals]
    short = [run["missed"] for run in runs if run["missed"]]
    return "\n".join(
        [
            *_aligned("><<<>>>", ["Action", "Round", "Corporation", "President", *money], each),
            "",
            *_aligned("<>>>>", ["Corporation", "Runs", *money], sums),
            "",
            f"Runs below the best: {len(short)} of {len(runs)}, by {currency}{sum(short)} in all.",
        ]
    )


def _train(route: Document) -> str:
    """A graph's trains are numbered, and may have names."""
    return str(route.get("name") or route["train"])


def _best(answer: Document, currency: str, field: str = "revenue") -> str:
    """A plus sign marks a revenue that is not proven best."""
    return f"{currency}{answer[field]}" + ("" if answer["optimal"] else "+")


def _money(line: Document, currency: str) -> list[str]:
    return [
        f"{currency}{line['played']}",
        _best(line, currency, "best"),
        f"{currency}{line['missed']}" if line["missed"] else "",
    ]


def _aligned(alignments: str, heading: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """`alignments` has a `<` or `>` for each column."""
    cells = [[shortened(cell, 4 * MAX_NAME_WIDTH) for cell in row] for row in (heading, *rows)]
    formats = [f"{align}{max(len(row[column]) for row in cells)}" for column, align in enumerate(alignments)]
    return ["  ".join(map(format, row, formats)).rstrip() for row in cells]
