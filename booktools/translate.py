"""The translator's commands: `python -m booktools.translate --help`."""

import argparse
import sys
from pathlib import Path

from booktools import messages, translation
from booktools.pages import CHAPTERS, JAPANESE, ROOT, pages_in
from booktools.translation import TranslationError, translation_of


def write(path: Path, text: str) -> None:
    """Write a text file that is the same on every system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


def read_translation(page: Path) -> str:
    """A page's translation so far."""
    path = translation_of(page)
    return path.read_text(encoding="utf-8") if path.exists() else ""


def write_skeleton(page: Path) -> list[str]:
    """Write or update translations/ja/PAGE.md, flagging the blocks that need work."""
    text = translation.skeleton(page, read_translation(page))
    write(translation_of(page), text)
    flagged = sum(bool(block.flag) for block in translation.read_blocks(text).values())
    print(f"{translation_of(page).relative_to(ROOT)}: {flagged} blocks flagged")
    return []


def write_page(page: Path) -> list[str]:
    """Write chapters/ja/PAGE from the English page and its translation."""
    try:
        write(JAPANESE / page.name, translation.generate(page, read_translation(page)))
    except TranslationError as error:
        return [str(error)]
    print(f"Wrote {(JAPANESE / page.name).relative_to(ROOT)}")
    return []


def write_catalogue(name: str) -> list[str]:
    """Write or update a .po catalogue from the source, and list what is wrong in it."""
    path = messages.catalogue_path(name)
    print(f"{path.relative_to(ROOT)}: {messages.update_catalogue(name)} messages to translate")
    faults = [fault for fault in messages.catalogue_faults(path) if "untranslated" not in fault]
    clashes = messages.conflicts(sorted(messages.LOCALE.glob("*.po")))
    return faults + [
        f"translated in two ways: {english!r}: {found}"
        for english, found in clashes.items()
        if path.name in found
    ]


def main() -> None:
    """Run a command on the named pages or catalogues, or on all that have been started."""
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    actions = {"skeleton": write_skeleton, "generate": write_page}
    for name, action in actions.items():
        command = commands.add_parser(name, help=action.__doc__)
        command.add_argument("names", nargs="*", metavar="PAGE", help="such as chapters/data.md")
    command = commands.add_parser("catalogue", help=write_catalogue.__doc__)
    command.add_argument("names", nargs="*", metavar="NAME", help="such as lesson04 or showing")
    arguments = parser.parse_args()

    pages = {page.stem: page for page in pages_in(CHAPTERS)}
    if arguments.command == "catalogue":
        known = messages.catalogue_names()
        started = [name for name in known if messages.catalogue_path(name).exists()]
    else:
        known = list(pages)
        started = [name for name in known if translation_of(pages[name]).exists()]
    names = [Path(name).stem for name in arguments.names] or started
    if unknown := [name for name in names if name not in known]:
        parser.error(f"There is no {unknown[0]}. Choose from: {', '.join(known)}.")
    faults = []
    for name in names:
        if arguments.command == "catalogue":
            faults += write_catalogue(name)
        else:
            faults += actions[arguments.command](pages[name])
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
