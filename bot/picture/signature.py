"""Our pictures name their maker in their metadata, so that only they are ever overwritten."""

MAKER = "bracketbot"


def is_our_picture(data: bytes) -> bool:
    if data.startswith(b"%PDF-"):
        is_annotated = data.count(b"%%EOF") > 1  # A viewer appends somebody's notes to the file.
        return f"/Producer ({MAKER})".encode() in data and not is_annotated
    return data.startswith(b"\x89PNG") and f"tEXtSoftware\0{MAKER}".encode() in data
