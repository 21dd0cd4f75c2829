"""Print /openapi.json without starting a gateway."""

import json

from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.http.openapi import describe

print(json.dumps(describe([call.binding for call in public_calls()])))
