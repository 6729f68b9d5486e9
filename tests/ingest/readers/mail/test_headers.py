import pytest

from ingest.readers.mail.archives import mail, read_one
from seenit_ingest import limits


@pytest.mark.parametrize(
    ("sender", "author"),
    [
        ("ada at example.org (Ada Quill (Labs))", "Ada Quill (Labs)"),
        ('"Quill, Ada" <ada@example.org>', "Quill, Ada"),
        ("Ada Quill (Labs) <ada@example.org>", "Ada Quill (Labs)"),
        ("dev at example.org (Ada Quill via Dev)", "Ada Quill"),
        ("z at example.org (=?iso-8859-1?Q?Zo=EB?=)", "Zoë"),
        ("<ada@example.org>", "ada@example.org"),
        ("ada@example.org", "ada@example.org"),
        ("", None),
    ],
)
def test_the_author_is_the_name_or_else_the_address(sender, author):
    assert read_one(mail(From=sender)).author == author


@pytest.mark.parametrize(
    ("raw", "subject"),
    [
        ("Link\n\tfails", "Link fails"),
        ("[dev] =?utf-8?q?caf=C3?=\n =?utf-8?b?qQ==?= fails", "[dev] café fails"),
        ("Déjà =?no-such-charset?q?vu?=", "Déjà vu"),
        ("=?utf-8?b?a?=", "=?utf-8?b?a?="),
    ],
)
def test_a_subject_is_unfolded_and_decoded(raw, subject):
    assert read_one(mail(Subject=raw)).subject == subject


@pytest.mark.parametrize(
    ("references", "in_reply_to", "parents"),
    [
        ("<7@x>\n <8@x>", "<9@x>", ("7@x", "8@x", "9@x")),
        ("<9@x> <8@x>", "<9@x>; from bo@example.org on Monday", ("8@x", "9@x")),
        ("<7@x> <1@example.org> <7@x>", "<1@example.org>", ("7@x",)),
        ("<long\n .9@x>", None, ("long.9@x",)),
        (None, "<<9@x>>", ("9@x",)),
        (None, "Bo's message of Monday", ()),
        (None, 'Message from Bo <bo@example.org> of "Monday" <9@x>', ("9@x",)),
        (None, 'Message from Bo <bo@example.org> of "Monday"', ()),
    ],
)
def test_parents_are_message_ids_with_the_direct_one_last(references, in_reply_to, parents):
    assert read_one(mail(References=references, In_Reply_To=in_reply_to)).parents == parents


def test_of_very_many_references_the_first_and_the_nearest_are_kept():
    parents = read_one(mail(References=" ".join(f"<{number}@x>" for number in range(500)))).parents
    assert (len(parents), parents[0], parents[-1]) == (limits.MAIL_PARENTS, "0@x", "499@x")
