"""`fairpage keygen`."""

import click

from fairpage.cli.terminal import say
from fairpage.receipts.keys import generate_key


@click.command()
@click.argument("name")
def keygen(name: str) -> None:
    """Make a key that signs receipts. NAME is the site's, such as game.example/fair.

    It prints the secret setting, and then the public verifier key.
    """
    key = generate_key(name)
    say(f"FAIRPAGE_SIGNING_KEY={key.dump_secret()}")
    say(str(key.verifier))
