"""`strategikon serve`."""

import os
from typing import Annotated

import typer

from strategikon.cli.arguments import Db, open_store
from strategikon.cli.output import say

app = typer.Typer()


@app.command(rich_help_panel="Playing")
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets phones in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes any that is free.")] = 8000,
    url: Annotated[
        str | None, typer.Option(help="Where players reach the server, such as https://games.example.org.")
    ] = None,
    db: Db = None,
) -> None:
    """Run the web app, for phones and desktops."""
    from strategikon.web import serving
    from strategikon.web.site import Site, is_loopback

    url = url and serving.checked_url(url)
    with open_store(db, create=True) as store, serving.listen(host, port) as socket:
        key = os.environ.get("STRATEGIKON_HOST_KEY", "").strip() or None
        if key is None and (url or not is_loopback(host)):
            key = serving.kept_key(store.database.path.with_suffix(".key"))
        address = serving.address_of(socket)
        say(
            f"Strategikon is at {url} (listening on {address})" if url else f"Strategikon is at {address}",
            "bold",
        )
        say(f"Its games are in {store.database.path}. Press Ctrl+C to stop it.")
        if key:
            shown = "in STRATEGIKON_HOST_KEY" if os.environ.get("STRATEGIKON_HOST_KEY") else key
            say(f"Starting and listing games needs the host's key, which is {shown}")
        serving.run(Site(store, key, url), socket)
