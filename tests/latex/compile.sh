#!/bin/sh
# compile.sh FOLDER ID...
# Typesets each derivation in English and in Chinese. Fails on an error, on a character that no
# font has, and on a line that runs well into the margin.
set -eu
folder=$1
shift
mkdir -p "$folder"
status=0
for id in "$@"; do
    for lang in en zh; do
        name=${id##*/}-$lang
        "$FIELDWORK" run "$id" --lang $lang --format latex -o "$folder/$name.tex"
        if grep -q '{ctex}' "$folder/$name.tex"; then tex=xelatex; else tex=pdflatex; fi
        (cd "$folder" && $tex -interaction=nonstopmode -halt-on-error "$name.tex" >/dev/null) || status=1
        ! grep -aH -A1 -E '^!|^Missing character|^Overfull .hbox \(([2-9][0-9]|[0-9]{3,})\.' \
            "$folder/$name.log" || status=1
    done
done
exit $status
