#!/usr/bin/env bash
# Brings each translation in step with the window's text, and compiles it. The Chinese one is model-translated.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
PATH=$PWD/.venv/bin:$PATH

mapfile -t sources < <(find provena_desktop/ui -name '*.py' | LC_ALL=C sort)
for translation in resources/translations/*.ts; do
    pyside6-lupdate -silent -no-obsolete -locations none "${sources[@]}" -ts "$translation"
    pyside6-lrelease "$translation" -qm "provena_desktop/ui/translations/$(basename "$translation" .ts).qm"
done
