# shellcheck shell=bash
# Lets the checks of installing use the manual's own words.

# block PAGE WORDS: the lines of the first fenced block that holds WORDS.
block() {
  awk -v words="$2" '
    /^```/ { if (open && index(text, words)) { printf "%s", text; found = 1; exit }
             open = !open; text = ""; next }
    { text = text $0 "\n" }
    END { exit !found }' "$1"
}

# game_project FOLDER WORDS: a CMake project of game.c and that block of docs/installing.md.
game_project() {
  mkdir -p "$1"
  cp tests/install/game.c "$1"
  {
    printf 'cmake_minimum_required(VERSION 3.21)\nproject(game C)\nadd_executable(game game.c)\n'
    block docs/installing.md "$2"
  } >"$1/CMakeLists.txt"
}
