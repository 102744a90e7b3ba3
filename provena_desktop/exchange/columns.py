"""Reading named columns from a CSV file, as people really save one."""

import csv
import io
from collections.abc import Iterator, Sequence

from provena_desktop.model.errors import Refusal


def read_columns(data: bytes, columns: Sequence[str], source: object) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and cells. The header may lie below a title, in any case and order, and sets the separator."""
    text = data.decode("utf-8-sig", "surrogateescape")
    problem = f"has no header with the columns {', '.join(columns)}. It must be a CSV file, saved as UTF-8"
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
                            f"{source}, row {number}: more cells than columns. Quote a name that holds a '{separator}'."
                        )
                    cells = dict(zip(header, row, strict=False))
                    yield number, [cells.get(column, "").strip() for column in columns]
        except csv.Error as error:
            problem = f"is not a CSV file: {error}"
            break
        if header:
            return
    raise Refusal(f"{source} {problem}.")
