#!/usr/bin/env bash
# Brings each translation in step with the window's text and the core's messages, and compiles it. The Chinese one is model-translated.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
PATH=$PWD/.venv/bin:$PATH

mapfile -t sources < <(find provena_desktop/ui -name '*.py' | LC_ALL=C sort)
messages=$(mktemp --suffix .py)
trap 'rm "$messages"' EXIT
python -X utf8 packaging/messages.py >"$messages"
for translation in resources/translations/*.ts; do
    pyside6-lupdate -silent -no-obsolete -locations none "${sources[@]}" "$messages" -ts "$translation"
    pyside6-lrelease "$translation" -qm "provena_desktop/ui/translations/$(basename "$translation" .ts).qm"
done
