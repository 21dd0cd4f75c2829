"""The list of titles, from the registry."""

from roundhouse_gateway.backend import Backend
from roundhouse_kernel.messages import Words
from roundhouse_kernel.titles import Listing, Option, registry
from roundhouse_proto.api.v1 import titles_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player


async def list_titles(
    backend: Backend, request: api.ListTitlesRequest, caller: Player
) -> api.ListTitlesResponse:
    return api.ListTitlesResponse(titles=[_title(each, request.language) for each in registry().values()])


def _title(listing: Listing, language: str) -> api.Title:
    def sentence(words: Words) -> api.Sentence:
        return _sentence(words.in_currency(listing.currency))

    translation = listing.translations.get(language, {})
    return api.Title(
        id=listing.id,
        name=listing.name,
        short_name=listing.id if listing.id in listing.name.split() else listing.name.partition(":")[0],
        designer=listing.designer,
        family=listing.family,
        fewest_seats=listing.players[0],
        most_seats=listing.players[-1],
        currency=listing.currency,
        summary=sentence(listing.summary),
        differences=[
            api.Difference(heading=sentence(heading), explanation=sentence(explanation))
            for heading, explanation in listing.differences
        ],
        options=map(_option, listing.options),
        phrases=translation.get("phrases"),
        terms=translation.get("terms"),
    )


def _option(option: Option) -> api.TitleOption:
    return api.TitleOption(
        id=option.id,
        kind=api.OptionKind.Value(f"OPTION_KIND_{option.kind.upper()}"),
        caption=_sentence(option.caption),
        hint=_sentence(option.hint) if option.hint else None,
        values=[api.OptionValue(value=value, caption=_sentence(words)) for value, words in option.values],
        on_by_default=option.on_by_default,
        most=option.most,
        fixes_a_draw=option.fixes_a_draw,
    )


def _sentence(words: Words) -> api.Sentence:
    return api.Sentence(text=words.english(), phrase=words.phrase())
