"""What a notice says. No line holds a name or a result, so none can give away what a game withholds."""

from roundhouse_events.play.words import Words
from roundhouse_proto.api.v1 import feed_pb2 as api
from roundhouse_proto.log.v1 import log_pb2 as log

_LINES = {
    log.NEWS_INVITED: (
        api.NOTICE_KIND_INVITED,
        Words("notice.invited", "You are invited to a game of {title}."),
    ),
    log.NEWS_PAIRED: (
        api.NOTICE_KIND_PAIRED,
        Words("notice.paired", "You are paired at a tournament's table of {title}."),
    ),
    log.NEWS_SUBSTITUTED: (
        api.NOTICE_KIND_PAIRED,
        Words("notice.substituted", "You come into a game of {title} as a substitute."),
    ),
    log.NEWS_TURN: (api.NOTICE_KIND_YOUR_TURN, Words("notice.your_turn", "It is your turn in {title}.")),
    log.NEWS_UNDO_REQUESTED: (
        api.NOTICE_KIND_UNDO_REQUESTED,
        Words("notice.undo_requested", "An undo in your game of {title} waits for your consent."),
    ),
    log.NEWS_FINISHED: (api.NOTICE_KIND_GAME_OVER, Words("notice.finished", "Your game of {title} is over.")),
    log.NEWS_ADJUDICATED: (
        api.NOTICE_KIND_GAME_OVER,
        Words("notice.adjudicated", "Your game of {title} is over, and scored as it stood."),
    ),
    log.NEWS_CANCELLED: (
        api.NOTICE_KIND_GAME_OVER,
        Words("notice.cancelled", "Your game of {title} was cancelled."),
    ),
}


def worded(news: "log.News.ValueType", title: str) -> api.Notice:
    kind, line = _LINES[news]
    words = Words(line.key, line.template, title=title.capitalize())
    return api.Notice(kind=kind, title=title, text=words.english(), phrase=words.phrase())
