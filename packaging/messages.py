"""Prints the core's messages as calls that Qt's lupdate collects. The core has no Qt, so it cannot mark them itself."""

import ast
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "provena_desktop"
MAKERS = {"Message", "Refusal", "Unreadable", "Fault", "Unanswered", "DamagedFingerprint"}


def codes(expression: ast.expr) -> Iterator[str]:
    if isinstance(expression, ast.IfExp):
        yield from (*codes(expression.body), *codes(expression.orelse))
    elif isinstance(expression, ast.Constant) and isinstance(expression.value, str):
        yield expression.value
    elif isinstance(expression, ast.JoinedStr):
        raise SystemExit(f"Give this message as a code with arguments, not as an f-string: {ast.unparse(expression)}")


def main() -> None:
    sources = (path for path in PACKAGE.rglob("*.py") if path.parent.name != "cli")
    calls = (node for path in sources for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    made = (call.args[0] for call in calls if call.args and getattr(call.func, "id", "") in MAKERS)
    for code in sorted({code for expression in made for code in codes(expression)}):
        print(f"QT_TRANSLATE_NOOP('messages', {code!r})")


if __name__ == "__main__":
    main()
