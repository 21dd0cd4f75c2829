from roundhouse_bots.service.worker import work
from roundhouse_runtime.process import run

if __name__ == "__main__":
    run(work)
