from roundhouse_civilization.rules.fold import FOLD
from roundhouse_civilization.rules.steps import RULES
from roundhouse_civilization.rules.title import TITLE
from roundhouse_eventstore.servicers import Service
from roundhouse_runtime.process import run
from roundhouse_runtime.settings import Settings


async def main(settings: Settings) -> None:
    await Service(FOLD, RULES, TITLE).serve(settings)


if __name__ == "__main__":
    run(main)
