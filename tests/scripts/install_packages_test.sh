#!/usr/bin/env bash
source "$(dirname "${BASH_SOURCE[0]}")/support.sh"

mkdir project bin
cp -r "$scripts" project/
write project/apt-packages.txt '# [build] A note.' g++ cmake '' '# [lint]' jq

# The script sees only these real programs and the stand-ins below.
for program in bash env awk dirname realpath; do ln -s "$(command -v "$program")" bin/; done
stand_in() {
    write "bin/$1" '#!/usr/bin/env bash' "$2"
    chmod +x "bin/$1"
}
install_groups() { PATH=$scratch/bin project/scripts/install-packages "$@"; }

expect 0 '*not Debian or Ubuntu*: g++ cmake' install_groups build
expect 2 "*no group 'docs'" install_groups docs

stand_in apt-get 'echo "[apt-get $*]"'
stand_in dpkg-query 'echo "g++ installed"; echo "cmake config-files"; echo "jq installed"; exit 1'
stand_in id 'echo 0'
expect 0 '' install_groups lint
expect 0 'Installing with apt-get: cmake?\[apt-get * update\]?\[apt-get * install -y --no-install-recommends cmake\]' \
    install_groups build lint

stand_in id 'echo 1000'
expect 1 '*no sudo*apt-get install cmake' install_groups build
stand_in sudo 'echo "[sudo $*]"'
expect 0 '*\[sudo *noninteractive apt-get * update\]?\[sudo * install * cmake\]' install_groups build
