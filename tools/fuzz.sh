#!/usr/bin/env bash
# Fuzzes the parsers under AddressSanitizer and UndefinedBehaviorSanitizer, one on each core. Needs Clang 16 or newer.
#   tools/fuzz.sh [SECONDS [TARGET...]]    600 seconds and every target by default; 0 seconds only builds.
# With OGIVE_FUZZ_BUILT=1 it runs the last build. Logs, corpora and the inputs that failed are left in build-fuzz/.
set -euo pipefail
cd "$(dirname "$0")/.."

banks=tests/fixtures/banks
seeds=tests/fuzz/seeds
declare -A starts=(
  [pages]="$banks/*.txt" [gift]="$banks/*.gift" [markdown]="$banks/*.md $seeds/cases.md" [json]="$banks/*.json $seeds/*.jsonl"
  [moodle-xml]="$banks/*moodle.xml" [qti]="$banks/qti*.xml $banks/*.zip" [html]="$seeds/*.html" [votes]="$seeds/votes-*.txt"
  [html-page]="$seeds/*.html" [texts]="$seeds/text.md" [word]="$seeds/word.parts" [blackboard]="$banks/*blackboard.tsv"
  [xapi]="$seeds/statements.json" [yaml]="$banks/*.yaml" [javascript]="$banks/two.script.txt" [html-bank]="$banks/*.html"
  [tables]="$seeds/table-* $banks/*.csv" [results]="$seeds/results-*" [workbook]="$seeds/workbook.parts"
  [blueprint]="$seeds/*.toml" [number-format]="$seeds/format-*"
)
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <(printf '%s\n' "${!starts[@]}" | sort)

if [[ -z ${OGIVE_FUZZ_BUILT:-} ]]; then
  compiler=${CXX:-$(command -v clang++-16 || command -v clang++)}
  cmake -S . -B build-fuzz -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only" \
    -DOGIVE_SANITIZE=ON -DOGIVE_FUZZ=ON -DOGIVE_BUILD_TESTS=OFF >/dev/null
  cmake --build build-fuzz --target ogive_fuzz --parallel "$(nproc)"
fi
((seconds > 0)) || exit 0

# fuzz TARGET SEED_PATTERNS
fuzz() {
  local folder=build-fuzz/runs/$1 outcome=clean TIMEFORMAT='cpu_seconds: %0U + %0S'
  mkdir -p "$folder/corpus"
  # shellcheck disable=SC2086 # The patterns are meant to expand.
  cp $2 "$folder/corpus"
  { time OGIVE_FUZZ_TARGET=$1 build-fuzz/tests/fuzz/ogive_fuzz "$folder/corpus" -max_total_time="$seconds" -max_len=4096 \
    -timeout=60 -rss_limit_mb=1024 -print_final_stats=1 -artifact_prefix="$folder/"; } >"$folder/log" 2>&1 || outcome="FAILED: see $folder/log"
  printf '%-11s %9s runs %5s s of CPU  %s\n' "$1" "$(awk '/number_of_executed_units/ { print $2 }' "$folder/log")" \
    "$(awk '/^cpu_seconds/ { print $2 + $4 }' "$folder/log")" "$outcome"
  [[ $outcome == clean ]]
}

export ASAN_OPTIONS=${ASAN_OPTIONS:-quarantine_size_mb=16} UBSAN_OPTIONS=print_stacktrace=1
export seconds
export -f fuzz
for target in "${targets[@]}"; do
  printf '%s\0' "$target" "${starts[$target]}"
done | xargs -0 -r -n 2 -P "$(nproc)" bash -c 'fuzz "$@"' fuzz || exit 1
