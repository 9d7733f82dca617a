"""The translations that JavaScript needs, as data for kit/view/page/web/translation.js."""

from pathlib import Path
from typing import Any

from kit.text.translation import KIT_LOCALES, current_language, language_tag, read_translations


def web_catalog() -> dict[str, Any]:
    """The catalog of the current language alone. It can be written as JSON."""
    # gettext has no public way to list a catalog, or to ask for its plural rule.
    compiled = vars(read_translations(Path(KIT_LOCALES, current_language(), "web.mo")))
    texts: dict[str, list[str]] = {}
    for key, text in compiled.get("_catalog", {}).items():
        english = key if isinstance(key, str) else key[0]  # Plural forms come in their order.
        if english:
            texts.setdefault(english, []).append(text)
    # A plural rule reads the last two digits of a count, and whether it has more digits.
    forms = [compiled["plural"](count) for count in range(200)] if texts else []
    return {"language": language_tag(), "texts": texts, "pluralForms": forms}
