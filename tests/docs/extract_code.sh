#!/usr/bin/env bash
# extract_code.sh OUTPUT_FOLDER PAGE...
# Writes out the pages' code, with #line directives that send a compiler's messages back to the Markdown.
#
#   PAGE.cpp      the page's cpp block that defines main
#   fragments.cpp every other cpp block, each as the body of a function in the namespace manual::PAGE_md
#   PAGE_LINE.fx  each hlsl block that has a technique
set -euo pipefail

output=$1
shift
mkdir -p "$output"
rm -f "$output"/*.cpp "$output"/*.fx

awk -v output="$output" '
    function fail(message) {
        printf "%s:%d: %s\n", opened_in, start - 1, message >"/dev/stderr"
        failed = 1
        exit 1
    }
    function save(    page, located) {
        page = FILENAME
        gsub(/^.*\/|\.md$/, "", page)
        gsub(/-/, "_", page)
        located = "#line " start " \"" FILENAME "\"\n" code
        if (language == "cpp" && code ~ /(^|\n)int main\(/) {
            if (programs[page]++) fail("a page may hold only one whole program")
            printf "%s", located >(output "/" page ".cpp")
        } else if (language == "cpp") {
            printf "namespace manual::%s_md {\nvoid Line%d() {\n%s}\n}\n", page, start, located >fragments
        } else if (language == "hlsl" && code ~ /(^|\n)technique/) {
            printf "%s", located >(output "/" page "_" start ".fx")
        }
    }
    function end_page() {
        if (inside) fail("this block is never closed")
    }

    BEGIN {
        fragments = output "/fragments.cpp"
        print "#include \"context.hpp\"" >fragments
    }
    FNR == 1 { end_page() }
    /^ *```/ {
        if (inside) {
            save()
        } else {
            language = substr($1, 4)
            opened_in = FILENAME
            start = FNR + 1
            code = ""
        }
        inside = !inside
        next
    }
    inside { code = code $0 "\n" }
    END { if (!failed) end_page() }
' "$@"
