import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { findVersion, type DocumentInfo } from "../benchmarks/versions";
import { entryOf, zipOf, type ZipEntry } from "../formats/exports/zip";
import { Catalog } from "../leaderboard/scores/catalog";
import { readAhead } from "../store/read-ahead";
import { archivedRuns } from "./contents";
import { readCitation } from "./read";
import { readmeOf } from "./readme";
import { bibtexOf } from "./reference";
import { reportCitation } from "./report";
import { figureLines, predictionLines } from "./run-files";
import { runTask } from "./run-task";
import type { CitedSnapshot } from "./types";

const textEntry = (name: string, text: string) => entryOf(name, async () => `${text}\n`);

const jsonEntry = (name: string, value: object) => textEntry(name, JSON.stringify(value, null, 2));

function goldEntries(documents: DocumentInfo[]): ZipEntry[] {
  const keys = documents.map(({ contentKey }) => contentKey);
  const goldAt = readAhead(keys, (batch, first) => {
    const items = batch.map((content, at) => ({ content, pages: documents[first + at]!.pages }));
    return runTask("exportCitedGold", items, { lane: "large" });
  });
  return documents.map(({ name }, at) => entryOf(`benchmark/${name}.test.json`, () => goldAt(at)));
}

async function evidenceEntries(citation: CitedSnapshot): Promise<ZipEntry[]> {
  const { benchmark, benchmarkName, version, tags, mix } = citation;
  if (benchmark.hidden || !version || !citation.documents) return [];
  const catalog = await Catalog.of(benchmark, await findVersion(benchmark, version.number));
  const isWeighed = (document: DocumentInfo) =>
    !mix.length || mix.some(({ tag }) => document.tags.includes(tag));
  const documents = catalog
    .positions(tags)
    .map((position) => catalog.documents[position]!)
    .filter(isWeighed);
  const { rulebook, judge, timeLimitSeconds } = version;
  const credit = { licence: benchmark.licence, citation: benchmark.citation };
  const info = { name: benchmarkName, ...credit, rulebook, judge, timeLimitSeconds };
  const runEntries = archivedRuns(citation).flatMap(({ scoring, figures, predictions }) => {
    const run = { scoring, timeLimitSeconds, documents };
    const entries: ZipEntry[] = [[figures, () => figureLines(run)]];
    if (predictions) entries.push([predictions, () => predictionLines(run)]);
    return entries;
  });
  return [jsonEntry("benchmark/benchmark.json", info), ...goldEntries(documents), ...runEntries];
}

/** A zip of all that may be given out to check a citation. */
export async function downloadCitation(
  viewer: Viewer,
  id: string,
): Promise<AsyncIterable<Uint8Array>> {
  const citation = await readCitation(viewer, id);
  await limitRate("downloads", viewer);
  return zipOf([
    textEntry("README.md", readmeOf(citation)),
    textEntry("citation.bib", bibtexOf(citation)),
    jsonEntry("ranking.json", reportCitation(citation)),
    ...(await evidenceEntries(citation)),
  ]);
}
