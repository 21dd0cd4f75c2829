from roundhouse_civilization.fold import FOLD
from roundhouse_civilization.rules import RULES
from roundhouse_civilization.title import TITLE
from roundhouse_events.process import run
from roundhouse_events.service import Service
from roundhouse_events.settings import Settings


async def main(settings: Settings) -> None:
    await Service(FOLD, RULES, TITLE).serve(settings)


if __name__ == "__main__":
    run(main)
