import pytest

from fairpage.cli.idlist import read_id_list
from fairpage.core.errors import BadInput


@pytest.mark.parametrize(
    "data",
    [
        b"a1\nb2\n",
        b"\xef\xbb\xbfa1\r\n\r\n b2 \r\na1",
        "a1\r\nb2\r\n".encode("utf-16"),
        b"Match\na1\nb2",
        b'Ticket ID,Match ID,Note\n1,a1,"late, again"\n,,\n2,b2,',
        b"Disputes in May;;\r\n;;\r\nticket;MATCH;note\r\n1;a1;caf\xe9\r\n2;b2;\r\n",
        b"ID,Match code\n1,a1\n2,b2",
        b"sep=;\nmatch;x\n'a1;1\nb2;2",
        "note\tmatch_id\r\nx\ta1\r\ny\tb2\r\n".encode("utf-16"),
    ],
)
def test_as_people_save_it(data):
    assert read_id_list(data) == ["a1", "b2"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n\n", "no match ids"),
        (b"ticket,player\n1,ann", 'headed "match"'),
        (b"ID,Disputed match\n1,a1", '"ID" or "Disputed match"'),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"match\n1.23457E+15", "rounded"),
        (b"caf\xe9-1", "UTF-8"),
    ],
)
def test_what_is_ambiguous_names_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_id_list(data)
