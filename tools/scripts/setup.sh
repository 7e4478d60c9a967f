# shellcheck shell=bash
# Installs packages and builds. Sourced, from the project's root, by the other scripts.

# Debian and Ubuntu names.
build_packages=(
  g++ cmake make ninja-build pkg-config coinor-libcbc-dev
  libboost-dev libboost-program-options-dev libeigen3-dev libfmt-dev libgumbo-dev libhwy-dev libicu-dev libmd4c-dev
  libpugixml-dev libsodium-dev libsqlite3-dev libsqlitecpp-dev libtbb-dev libtomlplusplus-dev libutf8proc-dev
  liburiparser-dev libyaml-dev libzip-dev nlohmann-json3-dev robin-map-dev zlib1g-dev sqlite3 libjs-katex fonts-katex
  libhowardhinnant-date-dev tzdata
)
test_packages=(
  catch2 python3-pytest python3-pytest-xdist python3-jsonschema curl chromium firefox-esr fonts-dejavu-core groff-base
  faketime poppler-utils zsh pybind11-dev python3-dev python3-matplotlib python3-pandas python3-setuptools python3-venv
  python3-wheel
)
# For the interpreter that has those packages, which need not be the first on the PATH.
python_options=(-DOGIVE_BUILD_PYTHON=ON)
if command -v apt-get >/dev/null; then python_options+=(-DPython3_EXECUTABLE=/usr/bin/python3); fi

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If the build fails, install your system's versions of: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} > 0)); then
    echo "Installing: ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
  fi
}

# build FOLDER TARGET [CMAKE OPTION...]
build() {
  local folder=$1 target=$2 first_time=()
  shift 2
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    first_time=(-DOGIVE_BUILD_TESTS=OFF)
    if command -v ninja >/dev/null; then first_time+=(-G Ninja); fi
  fi
  cmake -S . -B "$folder" --log-level=WARNING "${first_time[@]}" "$@" >&2
  cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" >&2
}

build_program() {
  install_packages "${build_packages[@]}"
  build build ogive
}

# build_with_tests FOLDER [CMAKE OPTION...]
build_with_tests() {
  local folder=$1
  shift
  install_packages "${build_packages[@]}" "${test_packages[@]}"
  if ! command -v npm >/dev/null; then install_packages nodejs npm ca-certificates; fi
  build "$folder" all -DOGIVE_BUILD_TESTS=ON -DOGIVE_WARNINGS_AS_ERRORS="${CI:-false}" "${python_options[@]}" "$@"
}

# The unit tests and the end-to-end tests of the build in FOLDER.
run_tests() {
  ctest --test-dir "$1" --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)"
  OGIVE_BINARY="$PWD/$1/ogive" "$(command -v pytest-3 || command -v pytest)" -q --numprocesses auto
}
