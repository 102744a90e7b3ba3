"""Reading named columns from a CSV file, as people really save one."""

import csv
import io
from collections.abc import Iterator, Sequence

from provena_desktop.model.errors import Refusal
from provena_desktop.model.messages import Message


def read_columns(data: bytes, columns: Sequence[str], source: object) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and cells. The header may lie below a title, in any case and order, and sets the separator."""
    text = data.decode("utf-8-sig", "surrogateescape")
    problem = Message(
        "{0} has no header with the columns {1}. It must be a CSV file, saved as UTF-8.", source, ", ".join(columns)
    )
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        header: list[str] = []
        try:
            for number, row in enumerate(reader, 1):
                if set(columns) <= set(names := [cell.strip().lower() for cell in row]):
                    header = names
                elif header and any(names):
                    if any(names[len(header) :]):
                        raise Refusal(
                            "{0}, row {1}: more cells than columns. Quote a name that holds a '{2}'.",
                            source,
                            number,
                            separator,
                        )
                    cells = dict(zip(header, row, strict=False))
                    yield number, [cells.get(column, "").strip() for column in columns]
        except csv.Error as error:
            problem = Message("{0} is not a CSV file: {1}.", source, error)
            break
        if header:
            return
    raise Refusal(problem)
