"""Hypothesis strategies for input that nobody meant."""

import copy

from hypothesis import strategies as st

from tests.rig.records import honest, live, mines

any_text = st.text(st.characters(exclude_categories=()), max_size=30)
edge_values = st.sampled_from([0, 1, 2, -1, 399, 400, 2**53 - 1, 2**53, "", "3", "\ud800", "playing", "dice-uint32"])
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | any_text | edge_values,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=6,
)
BASES = [honest(games=(3, 2)), honest(games=(4,), scheme="dice-uint32"), live(games=(3,)), mines()]
FIELDS = sorted({name for base in BASES for name in base} | {"turnCount", "commit_hash"})


@st.composite
def _spoiled(draw):
    record = copy.deepcopy(draw(st.sampled_from(BASES)))
    holders = [record, record, *record.get("rolls", []), *record["players"]]
    for _ in range(draw(st.integers(0, 3))):
        holder = draw(st.sampled_from(holders))
        name = draw(st.sampled_from(FIELDS if holder is record else sorted(holder)))
        holder[name] = draw(st.none() | edge_values | json_values)
    return record


spoiled_records = _spoiled()
