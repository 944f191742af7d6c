"""/import: a whole table, Character Builder characters, or house gear."""

from functools import partial

import msgspec

from bot.commands.files.import_characters import import_characters
from bot.commands.files.import_gear import import_gear
from bot.commands.files.import_table import import_table
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed, UserError
from bot.formats import table_export
from bot.markup import code


@command("import", "Bring in Character Builder JSON, house gear as CSV, or a table from /export", "/import", file=True)
async def import_(call: Call) -> None:
    try:
        await call.slowly(partial(_import, call, call.order.upload))
    except UserError as error:
        raise NotAllowed(str(error)) from None  # no example line would help with a file


def _import(call: Call, upload: bytes | None) -> None:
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
    if not text.lstrip().startswith(("{", "[")):
        import_gear(call, text)
        return
    try:
        document = msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        raise UserError(f"That JSON is broken: {error}.") from None
    except RecursionError:
        raise UserError("That JSON is broken: it is nested too deeply.") from None
    if isinstance(document, dict) and "format" in document:
        import_table(call, document)
    else:
        import_characters(call, document if isinstance(document, list) else [document])
