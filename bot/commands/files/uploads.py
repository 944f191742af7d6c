"""Tells what an uploaded file holds, and hands it to the importer for that."""

import unicodedata

import msgspec

from bot.commands.files.import_characters import import_characters
from bot.commands.files.import_gear import import_gear
from bot.commands.files.import_library import import_character, read_library
from bot.commands.files.import_table import import_table
from bot.engine.call import Call
from bot.errors import UserError
from bot.formats import library_item, misfits, table_export
from bot.formats.library_item import LibraryItem
from bot.markup import code


def take_in(call: Call, upload: bytes | None) -> list[LibraryItem]:
    """Returns what is for the caller's library."""
    if upload is None:
        raise UserError(f"Send the file with {code('/import')}. In the console, give its path.")
    if len(upload) > table_export.MAX_FILE:
        raise UserError(f"A file can be at most {table_export.MAX_FILE // 10**6} MB.")
    try:
        text = upload.decode("utf-8-sig")
    except UnicodeError:
        raise UserError(
            "That file is not UTF-8 text. Save it again with that encoding, which a spreadsheet calls “CSV UTF-8”."
        ) from None
    text = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")  # as phones and Macs may save it
    if not text.lstrip().startswith(("{", "[")):
        import_gear(call, text)
        return []
    try:
        document = msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        raise UserError(f"That JSON is broken: {misfits.broken(error, text)}.") from None
    except RecursionError:
        raise UserError("That JSON is broken: it is nested too deeply.") from None
    if not (isinstance(document, dict) and "format" in document):
        import_characters(call, document if isinstance(document, list) else [document])
    elif library_item.LIBRARY in document:
        return read_library(call, document)
    elif library_item.SHELF in document:
        import_character(call, document)
    else:
        import_table(call, document)
    return []
