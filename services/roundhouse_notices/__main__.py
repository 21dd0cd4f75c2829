"""`python -m roundhouse_notices`"""

from roundhouse_notices.service.wiring import main
from roundhouse_runtime import process

if __name__ == "__main__":
    process.run(main)
