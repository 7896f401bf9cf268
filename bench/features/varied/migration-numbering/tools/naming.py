import re


def snake(text: str) -> str:
    """'Add user e-mail' -> 'add_user_e_mail'"""
    return re.sub(r"[^a-z0-9]+", "_", text.lower()).strip("_")
