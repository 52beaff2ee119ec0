"""`fairpage keygen`."""

import click

from fairpage.cli.terminal import CannotRun, say
from fairpage.receipts.keys import BadKey, generate_key


@click.command()
@click.argument("name")
def keygen(name: str) -> None:
    """Make a key that signs receipts. NAME is the site's, such as game.example/fair.

    It prints the secret setting, and then the public verifier key.
    """
    try:
        key = generate_key(name)
    except BadKey as error:
        raise CannotRun(str(error)) from None
    say(f"FAIRPAGE_SIGNING_KEY={key.dump_secret()}")
    say(str(key.verifier))
