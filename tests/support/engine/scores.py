from roundhouse_kernel.scores import Scoresheet


def by_round(title, versions):
    """The scores of every round, from pairs of a version and its events."""
    sheet = Scoresheet(title)
    for version, events in versions:
        sheet.add(version, events)
    return sheet.rounds()
