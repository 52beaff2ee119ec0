import pytest

from fairpage.settings import SettingsError, read_settings


def test_with_no_settings_it_is_the_demo_with_all_schemes():
    settings = read_settings({})
    assert settings.demo and len(settings.rules.schemes) == 4
    assert read_settings({"FAIRPAGE_BACKEND_URL": "https://game.example/{match}"}).rules == (("dice-bytes",), 1)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BACKEND_URL", "https://game.example/hush"),
        ("BACKEND_URL", "https://{match}.game.example/hush/{match}"),
        ("BACKEND_URL", "file:///hush/{match}"),
        ("BACKEND_TOKEN", "Bearer hush"),
        ("BACKEND_ADAPTER", "no_such_module:adapt"),
        ("BACKEND_TIMEOUT", "nan"),
        ("BACKEND_LIST_URL", "https://game.example/{cursor}"),
        ("SCHEMES", "dice-bytes,dice-uint32"),
        ("FIRST_ROLL", "2"),
        ("SUPPORT_URL", "javascript:alert(1)"),
        ("TEMPLATES", "no/such/folder"),
        ("DATABASE_URL", "hush"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_repeated(name, value):
    with pytest.raises(SettingsError, match=f"FAIRPAGE_{name}") as complaint:
        read_settings({f"FAIRPAGE_{name}": value})
    assert "hush" not in str(complaint.value)
