# shellcheck shell=bash
# Shared by the tests of scripts/: a scratch folder that is also the working folder, and assertions.
set -euo pipefail

scripts=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../scripts")
export scripts
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# write FILE LINE...
write() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# expect STATUS PATTERN COMMAND...: the command exits with STATUS, and all its output matches the glob PATTERN.
expect() {
    local status=0 output
    output=$("${@:3}" 2>&1) || status=$?
    # shellcheck disable=SC2053 # The pattern is meant to match as a glob.
    if ((status != $1)) || [[ $output != $2 ]]; then
        printf '%s\nexpected status %s and: %s\ngot status %s and: %s\n' "${*:3}" "$1" "$2" "$status" "$output" >&2
        exit 1
    fi
}
