#!/bin/sh
# Put the application in this folder into the current user's menu.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/lexicon-workbench.desktop"
    printf 'Exec="%s/workbench" %%f\nIcon=%s/lexicon-workbench.png\n' "$here" "$here"
} > "$menu/lexicon-workbench.desktop"
echo "Lexicon Workbench is in the menu. If you move this folder, run this again."
