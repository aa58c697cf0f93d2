"""`strategikon serve`."""

import os
import sys
from typing import Annotated

import typer

from strategikon.cli.arguments import Db, open_store
from strategikon.cli.output import AsJson, print_json, say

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
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Run the web app, for phones and desktops."""
    from strategikon.web import serving
    from strategikon.web.site import Site, is_loopback

    url = url and serving.checked_url(url)
    with open_store(db, create=True) as store, serving.listen(host, port) as socket:
        path, address = store.database.path, serving.address_of(socket)
        own_key = os.environ.get("STRATEGIKON_HOST_KEY", "").strip() or None
        needs_one = own_key is None and (url or not is_loopback(host))
        kept_key = serving.kept_key(path.with_suffix(".key")) if needs_one else None
        if as_json:
            print_json({"url": url or address, "listening": address, "db": str(path), "key": kept_key})
            sys.stdout.flush()
        else:
            say(f"Strategikon is at {f'{url} (listening on {address})' if url else address}", "bold")
            say(f"Its games are in {path}. Press Ctrl+C to stop it.")
            if own_key or kept_key:
                shown = kept_key or "in STRATEGIKON_HOST_KEY"
                say(f"Starting and listing games needs the host's key, which is {shown}")
        serving.run(Site(store, own_key or kept_key, url), socket)
