"""The contract that every engine keeps."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from seenit_index.engines import ENGINES, Entry, Request, engine
from seenit_ingest.errors import SeenitError

A, B, C, D = "000000000000000a", "ffffffffffffffff", "7f3a9c1e42d05b68", "0000000000000000"
ENTRIES = [
    Entry(A, "linker mesh mesh mesh", ["tool=gcc", "tool=gcc 12", "status=solved"], 20190301),
    Entry(B, "linker mesh grid solver", ["tool=clang", "status=solved"], 20210301),
    Entry(C, "linker grid c++11 größe", ["tool=gcc", "status=open"], 0),
]


@pytest.fixture(params=ENGINES)
def write(request, tmp_path):
    """Change the index, and return a new reader of it."""

    def written(add=(), delete=()):
        writer = engine(request.param).Writer(tmp_path)
        for id in delete:
            writer.delete(id)
        for entry in add:
            writer.add(entry)
        writer.commit()
        return engine(request.param).Reader(tmp_path)

    return written


@pytest.fixture
def index(write):
    return write(ENTRIES)


def found(index, words, groups=(), since=0, limit=10):
    weights = words if isinstance(words, dict) else dict.fromkeys(words.split(), 1.0)
    return [id for id, _ in index.candidates(Request(weights, limit, groups, since))]


def test_an_entry_needs_one_of_the_words_and_more_of_it_ranks_higher(index):
    assert found(index, "mesh absent") == [A, B]
    assert found(index, "absent") == []


def test_weights_decide_the_order(index):
    assert found(index, {"solver": 5.0, "c++11": 1.0}) == [B, C]
    assert found(index, {"solver": 1.0, "c++11": 5.0}) == [C, B]


def test_the_limit_keeps_the_best(index):
    assert found(index, "mesh", limit=1) == [A]


def test_an_entry_holds_one_key_of_each_group_and_then_needs_no_word(index):
    assert found(index, "mesh", [["tool=gcc"]]) == [A, C]
    assert found(index, "mesh", [["tool=gcc", "tool=clang"], ["status=solved"]]) == [A, B]
    assert found(index, "", [["tool=gcc 12"]]) == [A]
    assert found(index, "mesh", [["tool=intel"]]) == []


def test_keys_do_not_change_a_score(index):
    plain, filtered = (index.candidates(Request({"solver": 1.0}, 1, groups)) for groups in ([], [["tool=clang"]]))
    assert plain == filtered


def test_since_includes_its_day_and_leaves_out_the_undated(index):
    assert found(index, "linker", since=20210301) == [B]
    assert found(index, "absent", since=20000101) == []


def test_words_are_never_query_syntax(index):
    assert found(index, "größe") == [C]
    assert found(index, 'mes* words:mesh "mesh ( AND') == []


def test_size_and_frequency_count_entries(index):
    assert (index.size, index.frequency("mesh"), index.frequency("absent")) == (3, 2, 0)


def test_a_later_writer_replaces_deletes_and_adds(write):
    write(ENTRIES)
    index = write([Entry(A, "lattice", ["tool=intel"], 20220101), Entry(D, "mesh", [], 20230101)], delete=[A, C])
    assert index.size == 3
    assert found(index, "mesh") == [D, B]
    assert found(index, "linker lattice", [["tool=gcc", "tool=intel"]]) == [A]
    assert found(index, "mesh lattice", since=20220601) == [D]


def test_an_empty_index_answers_nothing(write):
    index = write()
    assert (index.size, index.frequency("mesh"), found(index, "mesh", [["tool=gcc"]], 20200101)) == (0, 0, [])


def test_a_reader_is_shared_between_threads(index):
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: found(index, "mesh", [["status=solved"]], 20000101), range(200)))
    assert answers == [[A, B]] * 200


def test_an_unknown_engine_is_refused_by_name():
    with pytest.raises(SeenitError, match="tantivy or whoosh"):
        engine("lucene")
