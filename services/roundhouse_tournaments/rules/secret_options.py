"""Removes the options that fix a draw, which entrants may not know before a tournament ends."""

from roundhouse_kernel.envelope import unwrap
from roundhouse_kernel.titles import registry
from roundhouse_proto.game.v1.game_pb2 import Options
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb


def drop_secret_options(regulations: pb.Regulations) -> None:
    keep_open_options(regulations.title, regulations.options)
    for choice in regulations.titles:
        keep_open_options(choice.title, choice.options)


def keep_open_options(title: str, options: Options) -> None:
    """Entrants may see only the options that are known to reveal no draw."""
    known = registry()[title].options if title in registry() else ()
    public = {"optional_rules", *(each.id for each in known if not (each.fixes_a_draw or each.holds_secrets))}
    if chosen := unwrap(options):
        for field, _ in chosen.ListFields():
            if field.name not in public:
                chosen.ClearField(field.name)
