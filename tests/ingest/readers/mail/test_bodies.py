from base64 import b64encode

import pytest

from ingest.readers.mail.archives import mail, read, read_one
from seenit_ingest.errors import UnreadableError
from seenit_ingest.readers.mail.bodies import NEXT_PART


def multipart(subtype, *parts):
    body = "".join(f"--cut\n{part}\n" for part in parts) + "--cut--"
    return mail(body, Content_Type=f"multipart/{subtype}; boundary=cut")


def file_part(name, kind, data):
    return f"Content-Type: {kind}; name={name}\nContent-Transfer-Encoding: base64\n\n{b64encode(data).decode()}"


def test_transfer_encoding_and_charset_are_undone():
    raw = mail(
        "=CF=DB=C9=\n=C2=CB=C1", Content_Type="text/plain; charset=koi8-r", Content_Transfer_Encoding="quoted-printable"
    )
    assert read_one(raw).text == "ошибка"


def test_plain_text_is_preferred_to_html_unless_it_is_blank():
    html = "Content-Type: text/html\n\n<p>Rich</p>"
    assert read_one(multipart("alternative", "\nPlain", html)).text == "Plain"
    assert read_one(multipart("alternative", "\n ", html)).text == "Rich"


def test_html_mail_keeps_its_quotes_lines_and_only_the_fences_that_were_typed():
    html = "<blockquote><pre>old</pre></blockquote><pre>a &lt; b\n  c\n```</pre>"
    assert read_one(mail(html, Content_Type="text/html")).text == "> old\n\na < b\n  c\n```"


def test_text_attachments_follow_the_words_and_other_files_are_left_out():
    raw = multipart(
        "mixed",
        "\nSee the log.",
        file_part("make.log", "application/octet-stream", b"ld: cannot find -lquill"),
        file_part("core", "application/octet-stream", b"\x7fELF\x02\x01\x00"),
        file_part("sig.asc", "application/pgp-signature", b"abc"),
    )
    assert read_one(raw).text == f"See the log.\n\n{NEXT_PART}\nAttachment: make.log\n\nld: cannot find -lquill"


def test_a_forwarded_mail_gives_its_words():
    raw = multipart("mixed", "\nFor you.", "Content-Type: message/rfc822\n\n" + mail("Inner words"))
    assert read_one(raw).text == "For you.\n\nInner words"


def test_a_multipart_that_lost_its_boundary_is_read_as_it_stands():
    assert read_one(mail("Still here", Content_Type="multipart/mixed; boundary=gone")).text == "Still here"


@pytest.mark.parametrize(
    ("options", "body", "text"),
    [
        ("", "cannot \nfind it\nnext", "cannot find it\nnext"),
        ("; delsp=yes", "/very/long/ \npath", "/very/long/path"),
        ("", "> one \n> two \nmine", "> one two \nmine"),
        ("", "end \n-- \nAda", "end \n-- \nAda"),
        ("", "one \n\ntwo", "one \n\ntwo"),
        ("", "x\n  indented", "x\n indented"),
    ],
)
def test_flowed_lines_are_rejoined(options, body, text):
    assert read_one(mail(body, Content_Type=f"text/plain; format=flowed{options}")).text == text


def test_endless_nesting_is_refused():
    with pytest.raises(UnreadableError, match="nested"):
        read(mail("Content-Type: message/rfc822\n\n" * 3000, Content_Type="message/rfc822"))


@pytest.mark.parametrize("parameters", ["name*0*=utf-8''a; name*=b", "charset*=\0''a"])
def test_parameters_that_the_email_package_chokes_on_are_named(parameters):
    """Newer versions of Python read the first."""
    try:
        outcome = read_one(mail("It fails.", Content_Type=f"text/plain; {parameters}")).text
    except UnreadableError as error:
        outcome = str(error)
    assert outcome.strip().endswith(("It fails.", "its MIME headers are broken"))


def test_a_log_that_powershell_saved_is_a_text_attachment():
    log = file_part("make.log", "application/octet-stream", "ld: cannot find -lquill\r\n".encode("utf-16"))
    assert read_one(multipart("mixed", log)).text.endswith("make.log\n\nld: cannot find -lquill")
