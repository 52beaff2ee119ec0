"""`fairpage dealer`."""

import click

from fairpage.cli.site import PORT, address_of, host_option, run_server
from fairpage.cli.terminal import CannotRun, say
from fairpage.settings import Settings, read_settings
from fairpage.words.tables import message

SHORTEST_TOKEN = 16


@click.command()
@host_option
@click.option("--port", type=PORT, default=8003, show_default=True)
def dealer(host: str, port: int) -> None:
    """Deal and store matches over HTTP, for a game in any language. It needs FAIRPAGE_DEALER_TOKEN."""
    from fairpage.dealer.database import Database, Unavailable
    from fairpage.dealer.service import create_service
    from fairpage.dealer.store import Store

    settings = read_settings()
    token = _game_token(settings)
    try:
        store = Store(Database(settings.dealer_database_url), settings.dealer_abandon_after)
    except (Unavailable, OSError) as error:
        raise CannotRun(message("dealer.unusable", error=str(error))) from None
    say(message("dealer.serving", address=f"http://{address_of(host, port)}"), err=True)
    run_server(create_service(store, token, settings.backend_token, settings.first_roll), address_of(host, port))


def _game_token(settings: Settings) -> str:
    """The game's token, if both tokens are fit for use."""
    if not settings.dealer_token:
        raise CannotRun(message("dealer.no-token"))
    for name, token in (("DEALER_TOKEN", settings.dealer_token), ("BACKEND_TOKEN", settings.backend_token)):
        if token and len(token) < SHORTEST_TOKEN:
            raise CannotRun(message("dealer.short-token", name=f"FAIRPAGE_{name}", limit=SHORTEST_TOKEN))
    if settings.dealer_token == settings.backend_token:
        raise CannotRun(message("dealer.same-tokens"))
    return settings.dealer_token
