"""Where the book's pages are, in each language."""

from pathlib import Path
from typing import Any

import nbformat
import yaml

ROOT = Path(__file__).resolve().parents[1]
CHAPTERS = ROOT / "chapters"
JAPANESE = CHAPTERS / "ja"
TRANSLATIONS = ROOT / "translations" / "ja"
BUILD = ROOT / "_build"
SITE = BUILD / "html"


def read_settings() -> dict[str, Any]:
    """The book's settings."""
    return yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))


def read_contents() -> dict[str, Any]:
    """The table of contents."""
    return yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))


def pages_in(folder: Path) -> list[Path]:
    """The notebooks and Markdown pages of one edition, by name."""
    return sorted([*folder.glob("*.ipynb"), *folder.glob("*.md")])


def languages() -> list[str]:
    """The editions that have at least one page."""
    return ["en", "ja"] if pages_in(JAPANESE) else ["en"]


def language_of(page: Path) -> str:
    """The edition that a source page belongs to."""
    return "ja" if page.parent.name == "ja" else "en"


def source_of(name: str, language: str) -> Path:
    """The file that an edition shows for a page: the English one until it is translated."""
    translated = JAPANESE / name
    return translated if language == "ja" and translated.exists() else CHAPTERS / name


def all_pages() -> list[Path]:
    """Every source page of both editions."""
    return pages_in(CHAPTERS) + pages_in(JAPANESE)


def all_notebooks() -> list[Path]:
    """Every notebook of both editions."""
    return [page for page in all_pages() if page.suffix == ".ipynb"]


def address_of(page: Path) -> str:
    """Where a source page ends up, relative to the root of the site."""
    return f"{'ja/' if language_of(page) == 'ja' else ''}chapters/{page.stem}.html"


def read_notebook(path: Path) -> nbformat.NotebookNode:
    """A notebook, in the current format."""
    return nbformat.read(path, as_version=4)


def prose_of(page: Path) -> str:
    """All the Markdown of a page."""
    if page.suffix == ".md":
        return page.read_text(encoding="utf-8")
    cells = read_notebook(page).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
