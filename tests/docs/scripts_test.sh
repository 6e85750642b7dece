#!/usr/bin/env bash
# scripts_test.sh COMPILER
# shellcheck source=../scripts/support.sh
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
source "$here/../scripts/support.sh"

fence='```'
compile() { "$1" -std=c++20 -fsyntax-only -I. "$2"; }

write context.hpp 'namespace manual::two_words_md { extern int given; }'
write two-words.md '# Page' "${fence}cpp" 'int twice = 2 * given;' "$fence" \
    "${fence}sh" 'not C++' "$fence" "${fence}cpp" 'int main() {}' "$fence" \
    "${fence}hlsl" 'technique { pass {} }' "$fence" "${fence}hlsl" 'pass { ... }' "$fence"
expect 0 '' bash "$here/extract_code.sh" out two-words.md
expect 0 $'fragments.cpp\ntwo_words.cpp\ntwo_words_12.fx' env LC_ALL=C ls out
expect 0 '' compile "$1" out/fragments.cpp
expect 0 '' compile "$1" out/two_words.cpp

write wrong.md '# Page' "${fence}cpp" 'int one = 1;' 'int two = missing;' "$fence" \
    "${fence}cpp" 'int main() { return absent; }' "$fence"
expect 0 '' bash "$here/extract_code.sh" out wrong.md
expect 0 $'fragments.cpp\nwrong.cpp' env LC_ALL=C ls out
expect 1 '*wrong.md:4:*missing*' compile "$1" out/fragments.cpp
expect 1 '*wrong.md:7:*absent*' compile "$1" out/wrong.cpp

write open.md '# Page' "${fence}cpp" 'int one = 1;'
expect 1 'open.md:2: *never closed' bash "$here/extract_code.sh" out open.md wrong.md
write twice.md "${fence}cpp" 'int main() {}' "$fence" "${fence}cpp" 'int main() {}' "$fence"
expect 1 'twice.md:4: *one whole program' bash "$here/extract_code.sh" out twice.md

write README.md '| [A](docs/a.md) |' '[x](docs/a.md#the-fx-file) [y](https://example.com/#z)'
write docs/a.md "# The \`.fx\` file" '## Twice' '## Twice' "[x](#twice-1) [y](../README.md) \`f[0](x)\`" \
    "${fence}sh" '# Comment [x](nowhere)' "$fence"
expect 0 '' bash "$here/check_links.sh" .
write docs/b.md '[ok](a.md) ![x](lost.png)' '[y](a.md#comment-xnowhere)'
expect 1 $'docs/b.md:1: lost.png: no such file\ndocs/b.md:2: *: no such heading\nREADME.md: its table lacks docs/b.md' \
    bash "$here/check_links.sh" .
