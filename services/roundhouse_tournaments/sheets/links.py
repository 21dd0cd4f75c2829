"""Guests' personal links as CSV."""

import csv
import io
from collections.abc import Iterable

from roundhouse_proto.api.v1.tournaments_pb2 import Admission
from roundhouse_tournaments.sheets.standings import as_text


def links_csv(page: str, admissions: Iterable[Admission]) -> bytes:
    """`page` is the tournament's address. A token goes in the fragment, which browsers do not send."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    writer.writerow(["name", "division", "link"])
    writer.writerows(
        [as_text(each.entrant.name), as_text(each.entrant.division), f"{page}#guest={each.token}"]
        for each in admissions
        if each.token
    )
    return sheet.getvalue().encode("utf-8-sig")
