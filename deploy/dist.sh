#!/usr/bin/env bash
# Packs the release build in the target folder $1 into $1/dist.
set -euo pipefail
target=$1
name=$("$target/release/ninefold" --version | tr ' ' -)-$(rustc --print host-tuple)
folder=$target/dist/$name
rm -rf "$folder"
mkdir -p "$folder"/{bin,completions,deploy}
cp "$target"/release/ninefold{,-server,-daemon} "$folder/bin"
cp -R CHANGELOG.md LICENSE README.md docs proto "$folder"
cp deploy/*.service deploy/alerts.yml deploy/dashboard.json "$folder/deploy"
for shell in bash fish zsh; do
  "$target/release/ninefold" completions $shell >"$folder/completions/ninefold.$shell"
done
tar -czf "$folder.tar.gz" -C "$target/dist" "$name"
rm -r "$folder"
echo "$folder.tar.gz"
