import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from seenit import Diagnostic, Hit, Resolution, SearchResult, Source, Symptom, Tool
from seenit.output import markdown, reply

each_format = pytest.mark.parametrize("render", [markdown.search_result, reply.search_result])


def error(text, **more):
    return Diagnostic(text=text, tool="ld", kind="link", fault="f", signature="f", line=4, **more)


def hit(match="same", fix="Install the package.", **more):
    resolution = Resolution(status="solved", summary=fix, evidence="The asker confirmed it.")
    fields = {"title": "Cannot link", "source": Source("forum", "help", "1"), "resolution": resolution, "error": 0}
    return Hit(id="ab" * 8, symptom=Symptom(summary=""), score=1, match=match, **fields | more)


def filled_with(text):
    resolution = Resolution(
        status="solved", summary=text, author=f"A {text}", evidence=f"B {text}", links=[f"https://example.org/{text}"]
    )
    filled = hit(
        title=text,
        url=f"https://example.org/{text}",
        source=Source("bugzilla", f"C {text}", text),
        toolchain=[Tool("gcc", text)],
        resolution=resolution,
        matched=f"D {text}",
        difference=f"E {text}",
    )
    return SearchResult(errors=[error(text, hint=f"F {text}")], hits=[filled, replace(filled, match="related")])


@each_format
def test_nothing_known_comes_first_and_shared_words_put_no_fix_forward(render):
    shown = render(SearchResult(errors=[error("no mesh")], hits=[hit("related")]))
    assert "Nothing is known" in shown.splitlines()[0]
    assert "Cannot link" in shown
    assert "Install the package." not in shown


@each_format
def test_each_hit_is_under_its_error_with_the_warnings_before_the_fix(render):
    errors = [error("first fault", hint="See `config.log`."), error("second fault")]
    shown = render(SearchResult(errors=errors, hits=[hit(error=1, general=True, difference="That was on macOS.")]))
    order = [
        "first fault",
        "See `config.log`.",
        "Nothing is known",
        "second fault",
        "General advice",
        "macOS",
        "Install",
    ]
    assert sorted(order, key=shown.index) == order


@each_format
def test_no_escape_code_reaches_a_terminal(render):
    assert not set(render(filled_with("x\x1b[2J\x9b\x07\r\u202e"))) & set("\x1b\x9b\x07\r\u202e")


MARKUP = ["`", "```", "\n", "\n\n", " ", "    ", "\\", "*", "__", "~~", "[", "](", ")", "![", "<img>", "# ", "> ", "- "]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from([*MARKUP, "|", "---", "&amp;", "@ada", "www.example.org", "#12", "x"])).map("".join))
def test_archive_text_cannot_break_out_of_the_markdown(text):
    def parsed(filling):
        blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown.search_result(filled_with(filling)))
        return [token for block in blocks for token in [block, *(block.children or [])]]

    def structure(tokens):
        return [token.type for token in tokens if token.type not in ("text", "code_inline")]

    tokens = parsed(f"{text}x")
    assert structure(tokens) == structure(parsed("x"))
    prose = " ".join(token.content for token in tokens if token.type == "text").split()
    assert not [word for word in prose if word.startswith(("@", "#", "www."))]


def test_only_a_web_address_becomes_a_link():
    assert "javascript" not in markdown.search_result(SearchResult(hits=[hit(error=None, url="javascript:run()")]))


@pytest.mark.parametrize("format", ["markdown", "reply"])
def test_what_is_written_for_others_leaves_private_notes_out(seenit, private_note, format):
    paste = private_note.symptom.errors[0].text
    assert b"secret" in seenit("search", paste).stdout
    shown = seenit("search", "--format", format, paste).stdout
    assert b"-lvault" in shown
    assert b"secret" not in shown


@pytest.mark.parametrize("option", [["--batch", "-"], ["--json"], ["--explain"]])
def test_a_format_goes_with_no_other_output(seenit, option):
    done = seenit("search", "--format", "reply", *option)
    assert done.returncode == 2
    assert b"--format does not go with" in done.stderr
