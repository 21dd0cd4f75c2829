from roundhouse_civilization.rules.deciding import RULES
from roundhouse_civilization.rules.fold import FOLD
from roundhouse_civilization.rules.title import TITLE
from roundhouse_eventstore.servicers import RulesService
from roundhouse_runtime.process import run
from roundhouse_runtime.settings import Settings


async def main(settings: Settings) -> None:
    await RulesService(FOLD, RULES, [TITLE]).serve(settings)


if __name__ == "__main__":
    run(main)
