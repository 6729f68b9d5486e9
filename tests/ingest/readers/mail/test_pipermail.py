import gzip

import pytest

from ingest.readers.mail.archives import article, mail, mbox, read, read_folder, read_one
from seenit_ingest.errors import UnreadableError
from seenit_ingest.readers.mail.bodies import NEXT_PART

BASE = "https://example.org/pipermail/dev"
FOLDER = "attachments/20190305/0a1b2c3d"
THREAD_INDEX = """<html><body><a href="author.html#start">[ author ]</a>
<!--0 01551778200.41- -->\n<LI><A HREF="000041.html">[dev] Link fails\n</A>
<!--1 01551778200.41-01551778865.42- -->\n<LI><A HREF="000042.html">[dev] Link fails\n</A></body></html>"""
TEXT = (
    mbox(mail("It fails."))
    + "From bo at example.org  Tue Mar  5 10:41:05 2019\n"
    + mail("Add -lm.", Message_ID="<2@example.org>", Subject="Re: [dev] Link fails")
)
PAGES = {
    "2019-March/thread.html": THREAD_INDEX,
    "2019-March/000041.html": article("It fails."),
    "2019-March/000042.html": article("Add -lm.", "<2@example.org>", "10:41:05"),
}
OLD_PAGES = PAGES | {
    "2019-March/000041.html": article("It fails.", ""),
    "2019-March/000042.html": article("Add -lm.", "1@example.org", "10:41:05"),
}


def stub(kind, name, file):
    return f"{NEXT_PART}\n{kind} was scrubbed...\n{name}URL: <{BASE}/{FOLDER}/{file}>"


def test_a_page_gives_the_same_message_as_the_text_file():
    body = "> a < b \n\n  indented\nFrom the log"
    assert read_one(article(body)) == read_one(mbox(mail(body)))


@pytest.mark.parametrize("change", [str.lower, lambda page: page.replace("\n", "\r\n")])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_case_encoding_and_line_ends_of_a_page_change_nothing(change, encoding):
    message = read_one(change(article("déjà\nvu")).encode(encoding))
    assert (message.key, message.text) == ("1@example.org", "déjà\nvu")


def test_a_page_is_read_in_the_charset_that_it_declares():
    page = article("ошибка").replace("<HEAD>", '<HEAD><META content="text/html; charset=koi8-r">')
    assert read_one(page.encode("koi8-r")).text == "ошибка"


def test_pages_are_threaded_by_the_index_which_is_no_content_itself(tmp_path):
    found = read_folder(tmp_path, PAGES)
    assert found["2019-March/thread.html"] == []
    assert found["2019-March/000041.html"][0].parents == ()
    assert found["2019-March/000042.html"][0].parents == ("1@example.org",)


def test_a_changed_index_is_read_again(tmp_path):
    read_folder(tmp_path, PAGES | {"2019-March/thread.html": "<html></html>"})
    assert read_folder(tmp_path, PAGES)["2019-March/000042.html"][0].parents == ("1@example.org",)


def test_an_old_page_names_its_parent_and_takes_its_own_key_from_the_text_file(tmp_path):
    found = read_folder(tmp_path, OLD_PAGES | {"2019-March.txt.gz": gzip.compress(TEXT.encode())})
    (question,), (answer,) = found["2019-March/000041.html"], found["2019-March/000042.html"]
    assert (question.key, answer.key, answer.parents) == ("1@example.org", "2@example.org", ("1@example.org",))


def test_old_pages_are_threaded_without_the_text_file(tmp_path):
    found = read_folder(tmp_path, OLD_PAGES)
    (question,), (answer,) = found["2019-March/000041.html"], found["2019-March/000042.html"]
    assert answer.key != question.key == answer.parents[-1]


def test_a_page_links_to_the_base_url_or_else_to_its_lists_archive(tmp_path):
    name = "2019-March/000041.html"
    assert read_folder(tmp_path, PAGES, BASE)[name][0].url == f"{BASE}/{name}"
    assert read_folder(tmp_path, PAGES)[name][0].url == f"https://lists.example.org/pipermail/dev/{name}"


def test_the_text_file_links_to_a_page_only_when_the_index_confirms_it(tmp_path):
    text = TEXT + mbox(mail(Subject="Not in the index"))
    found = read_folder(tmp_path, {"2019-March.txt": text, "2019-March/thread.html": THREAD_INDEX}, BASE)
    assert [message.url for message in found["2019-March.txt"]] == [
        f"{BASE}/2019-March/{page}.html" for page in ("000041", "000042", "thread")
    ]


def test_attachment_stubs_say_where_a_text_file_came_from():
    text = mbox(mail("Hello\n" + stub("An HTML attachment", "", "attachment.html")))
    assert read_one(text, "2019-March.txt").url == f"{BASE}/2019-March/thread.html"
    assert read_one(text, "2020-March.txt").url is None


def test_a_scrubbed_log_joins_its_message_in_the_text_file_and_on_the_page(tmp_path):
    body = "See the log.\n" + stub("A non-text attachment", "Name: make.log\nSize: 9 bytes\n", "attachment.obj")
    files = {"2019-March.txt": mbox(mail(body)), "2019-March/000041.html": article(body)}
    found = read_folder(tmp_path, files | {f"{FOLDER}/attachment.obj": "ld: cannot find -lquill\n"})
    joined = f"See the log.\n{NEXT_PART}\nAttachment: make.log\n\nld: cannot find -lquill"
    assert [found[name][0].text for name in files] == [joined, joined]
    assert found[f"{FOLDER}/attachment.obj"] == []


def test_scrubbed_html_is_used_only_when_it_was_the_whole_body(tmp_path):
    html = stub("An HTML attachment", "", "attachment.html")
    files = {
        "2019-March.txt": mbox(mail(html), mail(f"Plain\n{html}")),
        f"{FOLDER}/attachment.html": "<tt>\n&lt;p&gt;a&nbsp;&amp;lt;&nbsp;b&lt;/p&gt;<br>\n</tt>",
    }
    assert [message.text for message in read_folder(tmp_path, files)["2019-March.txt"]] == ["a < b", f"Plain\n{html}"]


def test_a_stub_stays_when_its_file_is_binary_missing_or_outside_the_source(tmp_path):
    body = "\n".join(stub("A non-text attachment", "", file) for file in ("binary.bin", "missing.txt", "link.txt"))
    (tmp_path / "secret").write_text("not part of the mirror")
    (tmp_path / "mirror" / FOLDER).mkdir(parents=True)
    (tmp_path / "mirror" / FOLDER / "link.txt").symlink_to(tmp_path / "secret")
    found = read_folder(tmp_path / "mirror", {"2019-March.txt": mbox(mail(body)), f"{FOLDER}/binary.bin": b"\0\1\2"})
    assert found["2019-March.txt"][0].text == body


def test_a_page_that_is_cut_short_is_unreadable():
    with pytest.raises(UnreadableError, match="cut short"):
        read(article("It fails.").partition("</PRE>")[0])
