from roundhouse_bots.worker import work
from roundhouse_events.process import run

if __name__ == "__main__":
    run(work)
