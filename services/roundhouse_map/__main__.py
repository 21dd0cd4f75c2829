from roundhouse_events.process import run
from roundhouse_events.service import Service
from roundhouse_map.rules import RULES
from roundhouse_map.servicer import BuildsServicer
from roundhouse_rail.fold import FOLD

if __name__ == "__main__":
    run(Service(FOLD, RULES, game_servicers=[lambda games: BuildsServicer(games).register]).serve)
