#!/bin/sh
# Makes, in .stage, the files of a release that are not in the repository.
set -eu
cd "$(dirname "$0")/.."
rm -rf .stage
mkdir -p .stage/completions

go build -o .stage/highlow ./cmd/highlow
for shell in bash zsh fish; do
	.stage/highlow completion $shell >.stage/completions/highlow.$shell
done
.stage/highlow completion powershell >.stage/completions/highlow.ps1

# A package owns /usr/bin, and has put the unit in its place already.
sed -e 's|/usr/local/bin/|/usr/bin/|' -e '1s|Copy to /etc/systemd/system, put|Put|' deploy/highlow.service >.stage/highlow.service
