"""Files to take away."""

from urllib.parse import quote

from fastapi import Response


def attachment(name: str, content: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, headers={"Content-Disposition": disposition}, media_type=media_type)


def spreadsheet(name: str, text: str) -> Response:
    """With a byte-order mark, or Excel would not take it for UTF-8."""
    return attachment(f"{name}.csv", f"\ufeff{text}", "text/csv")
