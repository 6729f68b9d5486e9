from urllib.parse import parse_qs, urldefrag

from playwright.sync_api import expect

LOG = """\
ada@node7:~/secret-project$ make
cc -Werror=format -c gauge.c -o gauge.o
cc gauge.o -o gauge -ltide
ld: library not found for -ltide
clang: error: linker command failed with exit code 1 (use -v to see invocation)
make: *** [gauge] Error 1
"""


def search(page, text):
    page.fill("#paste", text)
    page.press("#paste", "Enter")
    page.wait_for_selector("#verdict:not(:empty)")
    return page.locator(".hit")


def matches(page):
    return {hit.locator("h3").inner_text(): hit.locator(".match").inner_text() for hit in page.locator(".hit").all()}


def test_a_whole_log_finds_the_fix_for_its_root_cause_in_another_tools_words(page):
    hits = search(page, LOG)
    expect(page.locator("#cause-text")).to_have_text("ld: library not found for -ltide")
    expect(page.locator("#cause-place")).to_contain_text("line 4")
    expect(hits.first.locator(".fix")).to_contain_text("libtide-dev")
    expect(hits.first.locator(".facts")).to_contain_text("gcc 12.2")
    assert list(matches(page).items())[:3] == [
        ("Link fails", "same error"),
        ("No tide again", "same error"),
        ("A library is missing", "general advice"),
    ]


def test_a_later_error_in_a_thread_gets_its_own_fix(page):
    hit = search(page, "app: error while loading shared libraries: libswell.so.3: cannot open shared object file").first
    expect(hit.locator(".fix")).to_contain_text("ldconfig")
    expect(hit).not_to_contain_text("libtide-dev")


def test_a_duplicate_answers_with_its_masters_fix(page):
    expect(search(page, "ld.lld: error: undefined symbol: drift").first.locator(".fix")).to_contain_text("buoy.c")


def test_another_subject_is_never_the_same_error_even_if_a_general_note_uses_it(page):
    search(page, "/usr/bin/ld: cannot find -lmesh")
    assert list(matches(page).values())[:3] == ["general advice", "similar error", "similar error"]


def test_an_unknown_error_is_said_to_be_unknown(page):
    search(page, "nvcc fatal   : Unsupported gpu architecture 'compute_19'")
    expect(page.locator("#verdict")).to_contain_text("Nothing is known")


def test_keywords_need_not_all_match(page):
    expect(search(page, "kite constructor xyzzy").locator("h3")).to_have_text(["Picnic"])


def test_a_bug_is_found_by_its_number_or_its_old_address(page, address):
    for text in ("bug 41", "http://bugs.example.org/show_bug.cgi?id=41#c9"):
        page.goto(address)
        expect(search(page, text).first.locator("h3")).to_have_text("Buoy does not build")


def test_each_filter_narrows_the_hits(page):
    hits = search(page, LOG).locator("h3")
    for name, value, title in [
        ("toolchain", "gcc", "Link fails"),
        ("status", "open", "No tide again"),
        ("source", "team", "A library is missing"),
    ]:
        page.select_option(f"#{name}", value)
        expect(hits.first).to_have_text(title)
        expect(hits.filter(has_text="No tide again" if name != "status" else "Link fails")).to_have_count(0)
        page.select_option(f"#{name}", "")


def test_more_hits_come_on_request(page):
    hits = search(page, "minutes")
    first = hits.count()
    page.click("#more")
    expect(hits).to_have_count(2 * first)


def test_another_error_of_the_paste_can_be_chosen(page):
    hits = search(page, f"{LOG}main.o: undefined reference to `drift'\n")
    page.click("#other-errors summary")
    page.click("#other-errors button")
    expect(hits.first.locator("h3")).to_have_text("Drift is missing")


def test_a_link_repeats_the_search_and_no_request_holds_the_paste(page):
    requests = []
    page.on("request", lambda request: requests.append(f"{request.url} {request.headers} {request.post_data}"))
    search(page, LOG)
    link = page.url
    assert parse_qs(urldefrag(link).fragment) == {"q": ["ld: library not found for -ltide"]}
    page.reload()
    expect(page.locator(".hit h3").first).to_have_text("Link fails")
    assert requests and not any("tide" in request or "secret" in request for request in requests)


def test_an_example_finds_its_fix(page):
    page.locator("#examples a").first.click()
    expect(page.locator(".hit .fix").first).to_be_visible()


def test_a_dropped_file_is_searched(page):
    files = page.evaluate_handle(
        "log => { const data = new DataTransfer(); data.items.add(new File([log], 'build.log')); return data; }", LOG
    )
    page.dispatch_event("#paste", "drop", {"dataTransfer": files})
    expect(page.locator(".hit h3").first).to_have_text("Link fails")


def test_markup_in_a_paste_or_a_message_stays_text(page):
    hit = search(page, 'fatal error: hostile.h: No such file or directory <img src=x onerror="broken = 1">').first
    expect(hit.locator("h3")).to_have_text("</title><script>broken = 1</script>")
    assert page.locator("main img, main script").count() == 0
    hit.locator("h3 a").click()
    expect(page.locator(".message")).to_contain_text("<script>window.broken = true</script>")
    assert page.locator("main img, main script").count() == 0
    links = page.locator(".message .text a")
    assert [link.get_attribute("href") for link in links.all()] == ["https://example.org/a?b=1&c="]
    assert page.evaluate("window.broken") is None


def test_copying_a_folded_log_takes_all_of_it(page, address, ids):
    page.goto(f"{address}records/{ids['No tide again']}.html")
    page.click(".message .copy")
    expect(page.locator(".message .copy")).to_have_text("Copied")
    lines = page.evaluate("navigator.clipboard.readText()").split("\n")
    assert [line.partition("/")[0] for line in lines[:40]] == [f"[{step}" for step in range(1, 41)]
