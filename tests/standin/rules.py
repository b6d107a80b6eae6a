"""What Discord would reject in a request's body. Each check raises Rejected."""

import re

EPHEMERAL = 64


class Rejected(Exception):
    def __init__(self, message, status=400, code=50035):
        super().__init__(message)
        self.status, self.code = status, code


def length(text):
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(text.encode("utf-16-le")) // 2


def within(what, text, most, least=1):
    if not least <= length(text or "") <= most:
        raise Rejected(f"{what} must be {least} to {most} characters: {text!r}")


def check_commands(commands):
    for command in commands:
        options = command.get("options", [])
        required = [option["required"] for option in options]
        if required != sorted(required, reverse=True):
            raise Rejected("required options must come first")
        for item in (command, *options):
            if not re.fullmatch(r"[a-z0-9_-]{1,32}", item["name"]):
                raise Rejected(f"bad name {item['name']!r}")
            for text in (item["description"], *item.get("description_localizations", {}).values()):
                within("description", text, 100)
            for choice in item.get("choices", []):
                for text in (choice["name"], *choice.get("name_localizations", {}).values()):
                    within("choice", text, 100)


def check_message(body, files):
    within("content", body.get("content"), 2000, least=0 if files else 1)
    if any(len(data) > 10 * 2**20 for data in files.values()):
        raise Rejected("file too large", 413, 40005)
    for attachment in body.get("attachments", []):
        within("alt text", attachment.get("description"), 1024, least=0)
    for row in body.get("components", []):
        for button in row["components"]:
            within("custom_id", button["custom_id"], 100)
            within("label", button["label"], 80)


def check_modal(modal):
    within("custom_id", modal["custom_id"], 100)
    within("title", modal["title"], 45)
    for label in modal["components"]:
        within("label", label["label"], 45)
        within("description", label.get("description"), 100, least=0)
        within("placeholder", label["component"].get("placeholder"), 100, least=0)
