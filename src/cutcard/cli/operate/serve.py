"""`cutcard serve`: the lobby, the tables, the back office and the API."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from cutcard.cli.operate import serve_options as options
from cutcard.cli.operate.database import DatabaseUrl
from cutcard.web.server.settings import DEFAULTS, Settings


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    database: DatabaseUrl = None,
    games: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Also serve the rule files in this directory."),
    ] = None,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Server processes.")] = 1,
    open_lab: options.OpenLab = DEFAULTS.open_lab,
    warm_up: options.WarmUp = True,
    abandon_after: options.AbandonAfter = DEFAULTS.abandon_after_s,
    max_body_bytes: options.MaxBodyBytes = DEFAULTS.max_body_bytes,
    max_rule_file_bytes: options.MaxRuleFileBytes = DEFAULTS.max_rule_file_bytes,
    max_nesting: options.MaxNesting = DEFAULTS.max_nesting,
    requests_per_minute: options.RequestsPerMinute = DEFAULTS.requests_per_minute,
    guests_per_hour: options.GuestsPerHour = DEFAULTS.guests_per_hour,
    deposits_per_hour: options.DepositsPerHour = DEFAULTS.deposits_per_hour,
    public_url: options.PublicUrl = None,
    trusted_proxy: options.TrustedProxy = None,
    metrics_token: options.MetricsToken = None,
    log_level: options.Level = DEFAULTS.log_level,
    shutdown_grace: options.ShutdownGrace = DEFAULTS.shutdown_grace_s,
) -> None:
    """Serve the tables, for play money."""
    # Imported here so that the other commands start at once.
    from cutcard.house.games.catalogue import read_games
    from cutcard.house.office.access.sign_in import OperatorAccounts
    from cutcard.house.storage.database import Database, default_url
    from cutcard.web.server import serving

    settings = Settings(
        open_lab=open_lab,
        warm_up=warm_up,
        abandon_after_s=abandon_after,
        max_body_bytes=max_body_bytes,
        max_rule_file_bytes=max_rule_file_bytes,
        max_nesting=max_nesting,
        requests_per_minute=requests_per_minute,
        guests_per_hour=guests_per_hour,
        deposits_per_hour=deposits_per_hour,
        public_urls=options.origins(public_url),
        trusted_proxies=options.networks(trusted_proxy),
        metrics_token=options.token(metrics_token),
        log_level=log_level,
        shutdown_grace_s=shutdown_grace,
    )
    files = read_games(games or ())
    url = default_url() if database is None else database
    with serving.listen(host, port) as listener:
        with closing(Database(url)) as books:
            books.check_intact()
            books.migrate()
            setup_token = OperatorAccounts(books).new_setup_token()
        address, via = serving.address_of(listener), ""
        if settings.public_urls:
            address, via = f"{settings.public_urls[0]}/", f" by way of {address}"
        office = f"The back office is at {address}office"
        if setup_token:
            office = f"Set up the back office, once, at {address}office/setup?token={setup_token}"
        play = f"Play at {address}{via} (Ctrl-C stops the server)"
        if open_lab:
            play += f"\nDesign a side bet at {address}lab"
        print(f"Balances are kept in {books.name}\n{play}\n{office}", flush=True)
        serving.run(listener, url, files, workers, settings)
