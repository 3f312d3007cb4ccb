#!/usr/bin/env bash
# Builds, tests and shows limn. On Debian and its relatives it first installs what is missing.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'END'
usage: ./do COMMAND
  demo              render example:village to build/village.png
  build             make an optimised build/limn, and the editor if GTK 4 is installed
  test [NAME]       run the tests, or those whose names match
  test-as-gpu [NAME]
                    the same, with none of the software renderer's shortcuts
  test-debian [SUITE [NAME]]
                    as root, run them in roots of Debian 13 and unstable, or of one release
  bench             time limn against its peers
  bench-three       time the lake and screen effects in three.js, beside Water and pmndrs/postprocessing
  fuzz              fuzz the file readers
  test-engines      run the exports in the engines themselves
  test-composer [wasm] [linux] [windows]
                    check the composers that are shipped
  lint-gdscript     have Godot 4 check that the GDScript is sound and typed
  godot             make build/limn-godot.zip, the add-on
  test-godot [RENDERER...]
                    install that add-on in Godot's editor, stack effects, and play the packed game
  test-scenery [PART...]
                    test its presets, weather and water in Godot, and play its demo
  npm               make build/limn-*.tgz, the package for three.js
  test-npm          install it in new Vite projects, and check its stacks in Chromium
  test-three-scenery
                    check presets, weather and screen passes in Chromium, exported and from that package
  gallery           redraw the pictures in docs/gallery
  configure [-D...] set up build/ for the tests, with these CMake options
  need PACKAGE...   install those of these Debian packages that are missing
END
}

to_build=(gcc libc6-dev cmake ninja-build pkgconf libepoxy-dev libyaml-dev libcglm-dev libassimp-dev
  libstb-dev libisal-dev libturbojpeg0-dev libexif-dev libgif-dev libwebp-dev libopenexr-dev
  libegl1 libegl-mesa0 libgl1 libgles2 libgl1-mesa-dri)
to_test=(libcmocka-dev libspng-dev zlib1g-dev libgtk-4-dev libsdl2-dev ffmpeg glslang-tools
  xvfb xauth xdotool)
needed=()

is_debian() { command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; }

need() {
  needed+=("$@")
  is_debian || return 0
  local package missing=() root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *[ih]i\ * ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
    root=(sudo)
  fi
  "${root[@]}" apt-get update -qq || echo "Some package lists are out of date; trying anyway."
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

fail() {
  echo "./do: $*" >&2
  exit 1
}

has_library() { pkg-config --exists "$1" 2>/dev/null; }

configure() {
  local tests=OFF
  if has_library 'cmocka spng'; then tests=ON; fi
  cmake --preset release -DLIMN_TESTS=$tests "$@" >/dev/null && return
  is_debian && exit 1
  fail "install your system's equivalents of these Debian packages: ${needed[*]}"
}

build() {
  need "${to_build[@]}"
  configure
  cmake --build build --target limn-cli "$@"
}

command=${1:-}
shift || true
case $command in
demo)
  build
  build/limn render example:village -o build/village.png "$@"
  echo "Wrote $PWD/build/village.png"
  ;;
build) if has_library gtk4; then build limn-studio; else build; fi ;;
test)
  need "${to_build[@]}" "${to_test[@]}"
  configure
  cmake --build build
  ctest --preset release -j "$(getconf _NPROCESSORS_ONLN)" --no-tests=error -R "${1:-.}"
  ;;
test-as-gpu) MESA_DEBUG=silent force_gl_renderer=Desk exec ./do test "$@" ;;
test-debian) exec tests/install/releases "$@" ;;
bench) build; exec bench/run "$@" ;;
bench-three) build; exec bench/three/run "$@" ;;
test-three-scenery) ./do npm; build; exec tests/scenery/run "$@" ;;
fuzz) need "${to_build[@]}"; exec tests/fuzz/run "$@" ;;
test-engines) build; exec tests/engines/run "$@" ;;
test-composer) build limn-composer; exec tests/composer/run "$@" ;;
lint-gdscript) build limn-composer; exec tests/engines/lint_gdscript ;;
test-godot) need xvfb xauth; ./do godot; build; exec tests/godot/stack/run "$@" ;;
test-scenery) need xvfb xauth; ./do godot; exec tests/godot/scenery/run "$@" ;;
godot)
  build
  apps/composer/build linux windows macos
  exec addons/pack build/composer/native build/limn-godot.zip
  ;;
test-npm) ./do npm; build; exec tests/npm/run "$@" ;;
npm) apps/composer/build wasm; exec npm/pack build/composer/wasm build ;;
gallery) need ffmpeg; build; exec docs/gallery/make "$@" ;;
configure) need "${to_build[@]}" "${to_test[@]}"; configure "$@" ;;
need) need "$@" ;;
-h | --help | help) usage ;;
*) usage >&2; exit 2 ;;
esac
