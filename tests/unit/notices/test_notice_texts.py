"""The text of each notice."""

import pytest

from roundhouse_notices.rules.notice_texts import notice_for
from roundhouse_proto.log.v1 import log_pb2


@pytest.mark.parametrize("news", log_pb2.News.values()[1:])
def test_every_piece_of_news_has_a_kind_and_a_line(news):
    notice = notice_for(news, "civilization")

    assert notice.kind
    assert "Civilization" in notice.text
