#!/usr/bin/env bash
source "$(dirname "${BASH_SOURCE[0]}")/support.sh"

if ! command -v clang-tidy-22 >/dev/null || ! command -v jq >/dev/null; then exit 77; fi
export XDG_CACHE_HOME=$scratch/cache

# make_clone NAME [FLAG]
make_clone() {
    local source=$scratch/$1/a.cpp
    write "$1/.clang-tidy" "Checks: '-*,modernize-use-nullptr'" "WarningsAsErrors: '*'" "HeaderFilterRegex: '.*'"
    write "$1/a b.hpp" 'int* pointer = 0;  // NOLINT'
    write "$source" '#include "a b.hpp"' 'typedef int Number;' '#ifdef BROKEN' 'int* other = 0;' '#endif'
    write "$1/build/compile_commands.json" "[{\"directory\": \"$scratch/$1/build\", \"file\": \"$source\"," \
        "\"command\": \"c++ -I$scratch/$1 ${2:-} -o a.o -c $source\"}]"
}
tidy() { "$scripts/cached-clang-tidy" "$1" "$1/build" "$1/a.cpp"; }

make_clone first
expect 0 '  a.cpp (* s)' tidy first
expect 0 '' tidy first
make_clone elsewhere
expect 0 '' tidy elsewhere

make_clone header
write 'header/a b.hpp' 'int* pointer = 0;'
expect 1 '*a b.hpp:1:*use nullptr*' tidy header
expect 1 '*a b.hpp:1:*use nullptr*' tidy header

make_clone flags -DBROKEN
expect 1 '*a.cpp:4:*use nullptr*' tidy flags

make_clone configuration
sed -i s/use-nullptr/use-using/ configuration/.clang-tidy
expect 1 '*a.cpp:2:*modernize-use-using*' tidy configuration
