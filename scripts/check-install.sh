#!/usr/bin/env bash
# Installs the package from a tarball and from a git URL, each into an empty folder, and uses it as an ordinary user.
# The git install takes the last commit. Usage: npm run check:install [-- tarball | git]
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
chmod 755 "$scratch"
server=""
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

# `npm run` hands this checkout's settings down, and a user's install has none of them.
unset "${!npm_@}"
as_user=(env)
if [ "$(id -u)" = 0 ]; then as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups env); fi

try() {
  local folder=$scratch/$1 home=$scratch/$1-home
  mkdir "$folder" && mkdir -m 777 "$home" && cd "$folder"
  echo '{"private": true, "type": "module"}' >package.json
  npm install --no-audit --no-fund --loglevel=error "$2"
  local run=("${as_user[@]}" HOME="$home" PORT=0 DATABASE_URL= EXTRACTBENCH_DATA= node_modules/.bin/extractbench)

  "${run[@]}" generate "$home/benchmark" --seed 1 --documents 3
  "${run[@]}" run "$home/benchmark" --extractor text-layer --out "$home/predictions.jsonl"
  "${run[@]}" score "$home/benchmark" "$home/predictions.jsonl" | grep "Attempted *3 of 3"

  cat >use.ts <<'TS'
import { scoreDocument, type DocumentScore } from "extractbench-leaderboard/scoring";
const score: DocumentScore = scoreDocument({ schema: {}, gold: { a: 1, b: 2 }, rules: [] }, { output: { a: 1, b: 3 } }, "unified");
// @ts-expect-error There is no such rulebook, which shows that the types are real.
() => scoreDocument({ schema: {}, gold: {}, rules: [] }, undefined, "other");
if (score.valueF1 !== 0.5) throw new Error(`Value F1 is ${score.valueF1}`);
TS
  "$checkout/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.ts

  "${run[@]}" serve >"$home/log" 2>&1 &
  server=$!
  until grep -q "The starter benchmark is at" "$home/log"; do
    kill -0 "$server" || { cat "$home/log" && exit 1; }
    sleep 1
  done
  local url
  url=$(sed -n 's|^The leaderboard is at \(.*\)/$|\1|p' "$home/log")
  local page
  page=$(curl -fsS "$url/benchmarks/starter")
  grep -q "Text layer" <<<"$page"
  for path in $(grep -o '/_next/static/[^"\\]*' <<<"$page" | sort -u) /pdfjs/pdf.worker.min.mjs /benchmarks/starter/preview.png; do
    curl -fsS -g -o /dev/null "$url$path"
  done
  curl -fsS -o "$home/sample.jsonl" "$url/api/v1/benchmarks/starter/files/sample.jsonl"
  EXTRACTBENCH_TOKEN=$("${run[@]}" token --email user@example.com) \
    "${run[@]}" submit "$home/sample.jsonl" --url "$url" --benchmark starter --system Installed --publish | grep "(public)"
  kill "$server" && wait "$server"
  server=""
  test -d "$home/.extractbench/postgres"

  # The scorer must load with neither of these.
  rm -r node_modules/next node_modules/pg
  node use.js
  echo "The $1 install works."
}

if [ "${1:-tarball}" = tarball ]; then
  (cd "$checkout" && npm pack --loglevel=error --pack-destination "$scratch")
  try tarball "$scratch"/*.tgz
fi
if [ "${1:-git}" = git ]; then try git "git+file://$checkout"; fi
