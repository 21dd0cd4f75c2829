from roundhouse_eventstore.servicers import RulesService
from roundhouse_map.rules.steps import RULES
from roundhouse_map.service.builds_servicer import BuildsServicer
from roundhouse_rail.fold import FOLD
from roundhouse_runtime.process import run

if __name__ == "__main__":
    run(RulesService(FOLD, RULES, game_servicers=[lambda games: BuildsServicer(games).register]).serve)
