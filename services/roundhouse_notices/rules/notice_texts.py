"""The text of each notice. No text holds a player's name or place, so none can leak hidden information."""

from roundhouse_kernel.messages import Term, Words
from roundhouse_proto.api.v1 import feed_pb2 as api
from roundhouse_proto.log.v1 import log_pb2 as log

_KINDS = {
    log.NEWS_INVITED: api.NOTICE_KIND_INVITED,
    log.NEWS_PAIRED: api.NOTICE_KIND_PAIRED,
    log.NEWS_SUBSTITUTED: api.NOTICE_KIND_PAIRED,
    log.NEWS_TURN: api.NOTICE_KIND_YOUR_TURN,
    log.NEWS_UNDO_REQUESTED: api.NOTICE_KIND_UNDO_REQUESTED,
    log.NEWS_FINISHED: api.NOTICE_KIND_GAME_OVER,
    log.NEWS_ADJUDICATED: api.NOTICE_KIND_GAME_OVER,
    log.NEWS_CANCELLED: api.NOTICE_KIND_GAME_OVER,
    log.NEWS_WALKOVER: api.NOTICE_KIND_GAME_OVER,
    log.NEWS_ABANDONED: api.NOTICE_KIND_GAME_OVER,
    log.NEWS_CORRECTED: api.NOTICE_KIND_RESULT_CORRECTED,
}


def notice_for(news: "log.News.ValueType", title: str) -> api.Notice:
    words = _lines(Term(title, title.capitalize()))[news]
    return api.Notice(kind=_KINDS[news], title=title, text=words.english(), phrase=words.phrase())


def restored_notice(title: str) -> api.Notice:
    words = Words(
        "notice.restored",
        "Your game of {title} was restored from a backup. Its latest moves may be gone.",
        title=Term(title, title.capitalize()),
    )
    return api.Notice(kind=api.NOTICE_KIND_RESTORED, title=title, text=words.english(), phrase=words.phrase())


def _lines(title: Term) -> dict[int, Words]:
    return {
        log.NEWS_INVITED: Words("notice.invited", "You are invited to a game of {title}.", title=title),
        log.NEWS_PAIRED: Words("notice.paired", "Your tournament game of {title} has begun.", title=title),
        log.NEWS_SUBSTITUTED: Words(
            "notice.substituted", "You come into a game of {title} as a substitute.", title=title
        ),
        log.NEWS_TURN: Words("notice.your_turn", "It is your turn in {title}.", title=title),
        log.NEWS_UNDO_REQUESTED: Words(
            "notice.undo_requested", "An undo in your game of {title} waits for your consent.", title=title
        ),
        log.NEWS_FINISHED: Words("notice.finished", "Your game of {title} is over.", title=title),
        log.NEWS_ADJUDICATED: Words(
            "notice.adjudicated", "Your game of {title} is over, and scored as it stood.", title=title
        ),
        log.NEWS_CANCELLED: Words("notice.cancelled", "Your game of {title} was cancelled.", title=title),
        log.NEWS_WALKOVER: Words("notice.walkover", "Your game of {title} ended in a walkover.", title=title),
        log.NEWS_ABANDONED: Words("notice.abandoned", "Your game of {title} was abandoned.", title=title),
        log.NEWS_CORRECTED: Words(
            "notice.corrected", "The organiser has changed the result of your game of {title}.", title=title
        ),
    }
