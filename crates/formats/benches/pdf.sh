#!/usr/bin/env bash
# Processor time for each PDF: a whole run of `longarc convert` against one of `pdftotext`, the median of seven.
# Usage: pdf.sh LONGARC FILE.pdf...
set -euo pipefail

median_ms() {
    local TIMEFORMAT='%3U %3S'
    for _ in 1 2 3 4 5 6 7; do
        { time "$@" >/dev/null 2>&1; } 2>&1
    done | awk '{ print ($1 + $2) * 1000 }' | sort -n | sed -n 4p
}

longarc=$1
shift
printf 'file\tlongarc ms\tpdftotext ms\n'
for file; do
    ours=$(median_ms "$longarc" convert "$file" --to jsonl)
    theirs=$(median_ms pdftotext "$file" -)
    printf '%s\t%s\t%s\n' "$(basename "$file")" "$ours" "$theirs"
done
