from hypothesis import given, settings
from hypothesis import strategies as st

from orchestrator.config.model import Target
from orchestrator.execute.job import build_key
from orchestrator.results.records import Outcome, Record, RecordCache
from orchestrator.targets.model import Prepared

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)
WORD = st.text("ab,=", max_size=2)
WORDS = st.lists(WORD, max_size=2)
INPUTS = st.tuples(WORD, WORD, st.dictionaries(WORD, WORD, max_size=2), WORD, WORDS, WORDS)


def key(environment, source, env, command, arch, needs):
    target = Target("op", env=tuple(env.items()), build=command)
    return build_key(environment, Prepared(target, None, "", source, None, (), ()), arch, needs)


@SEEDED
@given(INPUTS, INPUTS, st.integers(0, 5))
def test_keys_are_equal_exactly_when_inputs_are(one, other, place):
    changed = (*one[:place], other[place], *one[place + 1 :])
    assert (key(*one) == key(*changed)) == (one == changed)


@SEEDED
@given(st.data())
def test_a_damaged_entry_is_a_miss_and_never_another_record(tmp_path_factory, data):
    cache = RecordCache(tmp_path_factory.mktemp("cache"))
    record = Record(checks={"cpu": {"train": Outcome("fail")}}, log="log", cached=True)
    cache.put("key", record)
    assert cache.get("key") == record
    path = cache.folder / "key.json"
    content = bytearray(path.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    path.write_bytes(content)
    assert cache.get("key") in (None, record)
