#!/usr/bin/env bash
# Prints the tables of docs/heaps.md.
#
#     benchmarks/heaps.sh [PART ...]
#
# The parts are `tuned`, `untuned` and `dense` (beside ogsolve), `threads` and `periods`; all of
# them unless some are named. It builds outplay, unless OUTPLAY names the program, and installs
# ogsolve under target/, unless OGSOLVE names it.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z ${OUTPLAY-} ]]; then
    cargo build --quiet --release
    OUTPLAY=target/release/outplay
fi
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

fail() {
    echo "$1" >&2
    exit 1
}

# Runs a command with its output in $scratch/out, and prints its processor and elapsed seconds.
timed() {
    local TIMEFORMAT='%U %S %R'
    { time "$@" >"$scratch/out" 2>"$scratch/errors"; } 2>"$scratch/time" ||
        fail "failed: $* $(cat "$scratch/errors")"
    awk '{ print $1 + $2, $3 }' "$scratch/time"
}

# The middle one of column COLUMN over RUNS timed runs of a command.
median() {
    local column=$1 runs=$2
    shift 2
    for ((run = 0; run < runs; run++)); do timed "$@"; done |
        cut -d ' ' -f "$column" | sort -g | sed -n "$((runs / 2 + 1))p"
}

# The checksum that ogsolve prints, of our values for heaps 0 to LAST of CODE.
checksum() {
    "$OUTPLAY" table "octal[$1](n)" --to "$2" --format csv |
        awk -F , 'NR > 1 { a = (a + $2) % 65536; b = (b + a) % 65536 }
                  END { printf "%04X%04X\n", b, a }'
}

# The method by which ogsolve is fastest on CODE, over a fifth of the heaps up to LAST.
best_method() {
    for method in rc rcs rc2 rc2s; do
        # A method that takes this long is not the best, and may take hours.
        (ulimit -t 5 && echo "$(timed "$OGSOLVE" "$1" -m "$method" -n $(($2 / 5))) $method") 2>/dev/null
    done | awk 'NF == 3' | sort -g | awk 'NR == 1 { print $3 }'
}

# Each argument is CODE:LAST, or CODE:LAST:METHOD if the best method is known. LAST must come
# before the proof of a period, where outplay would stop.
compare() {
    if [[ -z ${OGSOLVE-} ]]; then
        OGSOLVE=target/ogsolve/bin/ogsolve
        [[ -x $OGSOLVE ]] || cargo install --quiet --root target/ogsolve ogsolve@0.0.7
    fi
    echo '| Game | Heaps | `ogsolve -m` | ogsolve, s | outplay, s | Ratio | Checksum |'
    echo '|---|--:|---|--:|--:|--:|---|'
    for game in "$@"; do
        IFS=: read -r code last method <<<"$game"
        method=${method:-$(best_method "$code" "$last")}
        theirs=$(median 1 1 "$OGSOLVE" "$code" -m "$method" -n "$last")
        expected=$(printf '%08X' "0x$(sed -n 's/.*checksum: //p' "$scratch/out")")
        ours=$(median 1 3 "$OUTPLAY" pattern "$code" --to "$last" --threads 1 --json)
        grep -q "\"computed\":$last," "$scratch/out" || fail "$code stopped before heap $last"
        [[ $(checksum "$code" "$last") == "$expected" ]] || fail "the checksums of $code differ"
        echo "$code $last $method $theirs $ours $expected"
    done | awk '{ printf "| %s | %d | %s | %.2f | %.3f | %.1f | %s |\n", $1, $2, $3, $4, $5, $4 / $5, $6
                  logs += log($4 / $5) }
                END { if (NR > 1) printf "| geometric mean | | | | | %.1f | |\n", exp(logs / NR) }'
}

tuned() {
    compare 0.161:5000000:rcs 0.454:10000000:rcs 0.104:10000000:rc2s 0.354:10000000:rcs \
        0.376:1000000:rc 0.6:2000000:rcs
}

untuned() {
    compare 0.054:10000000 0.106:10000000 0.166:5000000 0.324:5000000 0.36:2000000 \
        0.362:2000000 0.64:2000000 0.774:1000000
}

dense() {
    compare 0.007:200000:rcs
}

threads() {
    echo '| Game | Heaps | One thread, s | Two threads, s | Ratio |'
    echo '|---|--:|--:|--:|--:|'
    for game in 'officers(n):5000000' 'grundy(n):10000000'; do
        IFS=: read -r source last <<<"$game"
        one=$(median 2 3 "$OUTPLAY" pattern "$source" --to "$last" --threads 1)
        two=$(median 2 3 "$OUTPLAY" pattern "$source" --to "$last" --threads 2)
        echo "$source $last $one $two"
    done | awk '{ printf "| `%s` | %d | %.2f | %.2f | %.2f |\n", $1, $2, $3, $4, $3 / $4 }'
}

# Proves every known period, with the system holding the whole process to 1 GB.
periods() {
    local proved=0
    echo '| Game | Preperiod | Period | Seconds |'
    echo '|---|--:|--:|--:|'
    while read -r code preperiod period _; do
        seconds=$(ulimit -v 976562 &&
            median 1 1 "$OUTPLAY" pattern "$code" --to 5e8 --threads 1 --max-memory 1GB --json)
        grep -q "\"preperiod\":$preperiod,\"period\":$period,\"saltus\":0,\"proved\":true" \
            "$scratch/out" || fail "$code: $(cat "$scratch/out")"
        proved=$((proved + 1))
        if ((preperiod > 10000)); then
            printf '| %s | %d | %d | %.2f |\n' "$code" "$preperiod" "$period" "$seconds"
        fi
    done < <(tail -n +2 crates/heaps/tests/heaps/data/octal-periods.tsv)
    echo "All $proved periods are proved; those with a preperiod over 10,000 are listed."
}

(($# > 0)) || set -- tuned untuned dense threads periods
for part in "$@"; do
    case $part in
    tuned | untuned | dense | threads | periods) "$part" ;;
    *) fail "unknown part: $part" ;;
    esac
    echo
done
