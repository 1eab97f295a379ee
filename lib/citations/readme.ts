import { plural } from "../display";
import { escapeMarkdown, toMarkdown } from "../formats/exports/tables";
import { tableOf } from "../leaderboard/views/export";
import { viewOf } from "../leaderboard/views/view";
import { SCORER_VERSION } from "../scoring";
import { archivedRuns, type ArchivedRun } from "./contents";
import { listedPlaces } from "./read";
import { plainReference, titleOf } from "./reference";
import type { CitedSnapshot } from "./types";

const fenced = (lines: string[]) => ["```", ...lines, "```"].join("\n");

const section = (title: string, items: (string | false | null | undefined)[]) => {
  const lines = items.filter(Boolean).map((item) => `- ${item}`);
  return lines.length ? [`## ${title}`, lines.join("\n")] : [];
};

function commandsOf(runs: ArchivedRun[]): string[] {
  const files = runs.flatMap(({ predictions }) => predictions ?? []);
  if (!files.length) return [];
  return [
    "## Score it again",
    "Run these in this folder. `score` calls accuracy Value F1, and with `--json` it gives the unrounded figures of `ranking.json` under `summary`.",
    fenced(files.map((file) => `extractbench score benchmark ${file}`)),
    "The rules and any time limit are in `benchmark/benchmark.json`. A total cost or a page price is already in each record's `cost_usd`. The `benchmark:` part of the signature may differ from the ranking's, because it is a hash of the files, and these were written anew.",
  ];
}

function limitsOf(citation: CitedSnapshot, runs: ArchivedRun[]): string[] {
  const { version, mix } = citation;
  if (!runs.length) return [];
  const weights = mix.map(({ tag, weight }) => `${escapeMarkdown(tag)} × ${weight}`).join(", ");
  const namesOf = (some: ArchivedRun[]) =>
    [...new Set(some.map(({ entry }) => escapeMarkdown(entry.system)))].join(", ");
  const reportedCosts = runs.filter(({ entry }) => entry.costReported);
  const means = runs.filter(({ entry }) => entry.repeats);
  const inexact = runs.filter(({ entry }) => !entry.exact);
  return section("Where `score` cannot give the same numbers", [
    mix.length > 0 &&
      `The ranking weighs domains (${weights}), and \`score\` weighs all documents alike. Take each domain's mean in \`documents/\`, and then the weighted mean of those.`,
    version!.judge &&
      `A judge (${escapeMarkdown(version!.judge)}) accepted some readings that the rules alone refuse, so \`score\` may give less. With \`--judge\` it asks that model again, which may not answer as it did.`,
    version!.scorer !== SCORER_VERSION &&
      `The ranking was made by scorer ${version!.scorer}, and this site now has scorer ${SCORER_VERSION}. Use a release whose signature says \`scorer:${version!.scorer}\`.`,
    means.length > 0 &&
      `These are means of repeated runs, so score each numbered file and take the mean: ${namesOf(means)}.`,
    inexact.length > 0 &&
      `Scoring met a limit, so these scores are lower bounds: ${namesOf(inexact)}.`,
    reportedCosts.length > 0 &&
      `These are listed at the cost that their authors report: ${namesOf(reportedCosts)}.`,
    "Intervals and ranges of ranks are the site's, and `score` does not work them out.",
  ]);
}

function absencesOf(citation: CitedSnapshot, runs: ArchivedRun[]): string[] {
  const places = listedPlaces(citation);
  const withdrawn = places.filter(({ row }) => !row).length;
  const reported = places.filter(({ row }) => row && !row.entry.submissionId).length;
  const sources = new Set(runs.flatMap(({ entry }) => entry.source ?? []));
  return section("What is not here", [
    citation.hidden &&
      "The benchmark's answers are hidden, so there is no ground truth, no prediction and no figure for a single document, and scores are rounded.",
    citation.concealed === "withheld" &&
      "They were hidden after this was cited, and this view would tell too much of them, so its figures are withheld.",
    withdrawn > 0 &&
      `${plural(withdrawn, "entry has", "entries have")} been withdrawn since. Only the rank and the score remain.`,
    reported > 0 &&
      `${plural(reported, "entry is", "entries are")} as reported by others, with no outputs to score. \`ranking.json\` names each source.`,
    ...[...sources].map(
      (source) =>
        `Outputs that others published are to be had from them: ${escapeMarkdown(source)}.`,
    ),
    runs.length > 0 && "The documents themselves, which scoring does not need.",
  ]);
}

/** What an archive holds, how to check it, and where that cannot be done. */
export function readmeOf(citation: CitedSnapshot): string {
  const runs = archivedRuns(citation);
  const { hidden, documents, benchmark } = citation;
  return [
    `# ${escapeMarkdown(titleOf(citation))}`,
    fenced([plainReference(citation).replace(/\s+/g, " ")]),
    toMarkdown(tableOf(viewOf(citation))).trim(),
    ...section("Files", [
      "`ranking.json` has every figure of the ranking, and `citation.bib` its BibTeX.",
      !hidden &&
        documents > 0 &&
        `\`benchmark/\` has the schema and ground truth of each document.${benchmark.licence ? ` Licence: ${escapeMarkdown(benchmark.licence)}` : ""}`,
      runs.length > 0 && "`documents/` has each run's figures for each document.",
      runs.some(({ predictions }) => predictions) &&
        "`predictions/` has each run's answers, as they were scored.",
    ]),
    ...commandsOf(runs),
    ...limitsOf(citation, runs),
    ...absencesOf(citation, runs),
  ].join("\n\n");
}
