"""What Discord would reject in a request's body. Each check raises Rejected."""

import re

EPHEMERAL = 64
MESSAGE_COMMAND = 3
TEXT_DISPLAY, RADIO_GROUP = 10, 21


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
        if command["type"] == MESSAGE_COMMAND:
            for text in (command["name"], *command.get("name_localizations", {}).values()):
                within("name", text, 32)
            continue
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
    if len(body.get("allowed_mentions", {}).get("users", ())) > 100:
        raise Rejected("at most 100 users may be pinged")
    for attachment in body.get("attachments", []):
        within("alt text", attachment.get("description"), 1024, least=0)
    rows = body.get("components") or []
    components = [component for row in rows for component in row["components"]]
    if len(rows) > 5 or any(not 1 <= len(row["components"]) <= 5 for row in rows):
        raise Rejected("a message holds 5 rows of 5 components")
    if len({component["custom_id"] for component in components}) < len(components):
        raise Rejected("custom ids must differ")
    for component in components:
        check_component(component)


def check_modal(modal):
    within("custom_id", modal["custom_id"], 100)
    within("title", modal["title"], 45)
    if not 1 <= len(modal["components"]) <= 5:
        raise Rejected("a form holds 1 to 5 components")
    for label in modal["components"]:
        if label["type"] == TEXT_DISPLAY:
            within("text", label["content"], 4000)
            continue
        within("label", label["label"], 45)
        within("description", label.get("description"), 100, least=0)
        check_component(field := label["component"])
        if not field.get("required", True) and field.get("min_values"):
            raise Rejected("a phone cannot clear an optional menu without min_values 0")


def check_component(component):
    within("custom_id", component["custom_id"], 100)
    within("label", component.get("label"), 80, least=component["type"] == 2)
    within("placeholder", component.get("placeholder"), 100, least=0)
    within("value", component.get("value"), component.get("max_length") or 4000, least=0)
    if "min_values" in component:
        is_required = component.get("required", False)
        if is_required and not component["min_values"]:
            raise Rejected("a required menu cannot have min_values 0")
    if "options" not in component:
        return
    options = component["options"]
    ticked = sum(bool(option.get("default")) for option in options)
    if component["type"] == RADIO_GROUP and not 2 <= len(options) <= 10:
        raise Rejected("a radio group holds 2 to 10 options")
    if not max(ticked, 1) <= component.get("max_values", 1) <= len(options) <= 25:
        raise Rejected("a menu holds 1 to 25 options, and no fewer than can be chosen")
    if len({option["value"].strip() for option in options}) < len(options):
        raise Rejected("values must differ")
    for option in options:
        within("label", option["label"], 100)
        within("value", option["value"], 100)
        within("description", option.get("description"), 100, least=0)
