"""Creating and reading a player's webhook."""

from roundhouse_notices.rules.backoff import DeliveryBackoff
from roundhouse_notices.rules.options import DeliveryOptions
from roundhouse_proto.api.v1 import webhooks_pb2 as api
from tests.support.notices.servers import LOOPBACK

OPTIONS = DeliveryOptions(public_url="https://play.test", networks=LOOPBACK)
NO_BACKOFF = DeliveryBackoff(first=0)


async def create(service, target, player="anna", **more):
    return await service.webhooks.create(player, api.CreateWebhookRequest(url=target.url, **more))


async def shown(service, player="anna"):
    return (await service.webhooks.list(player, api.ListWebhooksRequest())).webhooks[0]
