#!/usr/bin/env bash
# check_links.sh ROOT
# Checks that each relative link of README.md and docs/*.md leads to a file, and to a heading if it names one, and that
# the README's table has every page.
set -euo pipefail
cd "$1"

# The page with its blocks of code blanked, so that lines keep their numbers.
prose() { awk '/^ *```/ { inside = !inside; $0 = "" } { print inside ? "" : $0 }' "$1"; }

# As GitHub names them: a repeated heading gets a number.
anchors() {
    prose "$1" | awk 'sub(/^#+ +/, "") {
        name = tolower($0)
        gsub(/[^a-z0-9 _-]/, "", name)
        gsub(/ /, "-", name)
        print (name in seen) ? name "-" seen[name] : name
        ++seen[name]
    }'
}

# Prints LINE:TARGET for each link and picture.
links() {
    prose "$1" | awk '{
        gsub(/`[^`]*`/, "")
        while (match($0, /\]\([^)]*\)/)) {
            print NR ":" substr($0, RSTART + 2, RLENGTH - 3)
            $0 = substr($0, RSTART + RLENGTH)
        }
    }'
}

status=0
report() {
    echo "$1" >&2
    status=1
}

for page in README.md docs/*.md; do
    while IFS=: read -r line target; do
        [[ $target != *://* ]] || continue
        file=$page
        [[ $target == \#* ]] || file=$(dirname "$page")/${target%%#*}
        if [[ ! -e $file ]]; then
            report "$page:$line: $target: no such file"
        elif [[ $target == *\#* ]] && ! grep -qxF -e "${target#*#}" <<<"$(anchors "$file")"; then
            report "$page:$line: $target: no such heading"
        fi
    done < <(links "$page")
done

table=$(grep '^|' README.md || true)
for page in docs/*.md; do
    [[ $table == *"]($page)"* ]] || report "README.md: its table lacks $page"
done
exit "$status"
