"""HyperKitty and public-inbox, which export an mbox for a span of days."""

import gzip
from datetime import UTC, date, datetime

import httpx
import pytest

from seenit_ingest.errors import SeenitError
from servers.lists import Mail, mbox
from servers.public_inbox import serving_inbox
from servers.web import NOT_FOUND, Reply

LIST = "/archives/list/dev@example.org/"
OLD = [Mail(1, "1998-05-01"), Mail(2, "2018-12-31T23:00"), Mail(3, "2019-01-01")]


def today(number):
    return Mail(number, str(datetime.now(UTC).date()))


def hyperkitty(mails):
    def site(request):
        if not request.path.startswith(f"{LIST}export/"):
            return NOT_FOUND
        within = [mail for mail in mails if request.get("start") <= mail.day < request.get("end")]
        return Reply(gzip.compress(mbox(within), mtime=0))

    return site


def test_hyperkitty_gives_each_mail_once_and_then_only_the_last_days(serve, sync):
    server = serve(hyperkitty(mails := [*OLD]))
    run = sync(server.url + LIST)
    assert run.keys == [mail.key for mail in OLD]
    assert run.messages[0].url.startswith(f"{server.url}{LIST}message/")
    mails.append(today(4))
    assert sync(server.url + LIST).keys == ["4@example.org"]
    assert sync(server.url + LIST).keys == []


def test_hyperkitty_starts_at_since(serve, sync):
    assert sync(serve(hyperkitty(OLD)).url + LIST, since=date(2019, 1, 1)).keys == ["3@example.org"]


@pytest.mark.parametrize(("status", "message"), [(400, "export off"), (403, "login")])
def test_hyperkitty_says_why_it_has_no_export(serve, sync, status, message):
    server = serve(lambda request: Reply(status=status))
    with pytest.raises(SeenitError, match=message):
        sync(server.url + LIST)


@pytest.mark.parametrize("searchable", [True, False])
def test_public_inbox_gives_every_mail_with_a_link_that_opens_it(tmp_path, sync, searchable):
    with serving_inbox(tmp_path, searchable=searchable) as inbox:
        inbox.deliver(*OLD)
        run = sync(inbox.url)
        assert run.keys == [mail.key for mail in OLD]
        assert run.messages[0].subject in httpx.get(run.messages[0].url, trust_env=False).text
        assert sync(inbox.url).keys == []
        inbox.deliver(today(4))
        assert "4@example.org" in sync(inbox.url).keys


def test_public_inbox_gives_a_thread_a_search_or_the_mail_since_a_day(tmp_path, sync):
    with serving_inbox(tmp_path) as inbox:
        inbox.deliver(*OLD, Mail(4, "2019-01-02", "Install mesh.", OLD[1]))
        assert sync(f"{inbox.url}2@example.org/T/").keys == ["2@example.org", "4@example.org"]
        assert sync(f"{inbox.url}?q=mesh").keys == ["4@example.org"]
        assert sync(inbox.url, since=date(2019, 1, 1)).keys == ["3@example.org", "4@example.org"]
