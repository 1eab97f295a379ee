// A generated sentence is a claim about a named product. Each is read back here, and its names and
// numbers are checked against the ranking of the slice that it was said of.
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { OPERATOR } from "../accounts/viewer";
import { dollars, inPoints, percent, perThousand } from "../display";
import { seedBoards } from "../install/seed";
import { findingOf } from "../leaderboard/comparisons/finding";
import { comparisonQuerySchema, readComparison } from "../leaderboard/comparisons/read-comparison";
import { METRIC_NAMES, METRICS } from "../leaderboard/scores/figures";
import { leadOf } from "../leaderboard/systems/lead";
import { readSystem } from "../leaderboard/systems/read-system";
import { strengthsOf } from "../leaderboard/systems/strengths";
import { highlightsOf } from "../leaderboard/views/highlights";
import { boardOf, finishJobs, useServices } from "../testing/services";
import { hasSharedData, SHARED_DATA } from "../testing/shared-data";
import { cli } from "../testing/site";
import { assumptionsOf } from "./assumptions";
import { readChoice } from "./choice";
import { knownCost, meetsTarget } from "./options";
import { choiceQuerySchema } from "./query";
import { interestOf, scopeOf, sentenceOf } from "./words";
import { lowerTargetsOf, nearMissesText } from "./lower-targets";
import { reasonsOf } from "./reasons";

useServices({ EXTRACTBENCH_RATE_FACTOR: "10000" });

beforeAll(async () => {
  await seedBoards();
  if (!hasSharedData) return;
  const folder = join(SHARED_DATA, "docubench");
  await cli({}, "import", folder, "--slug", "docubench", "--runs", join(folder, "results"));
  await finishJobs();
});

const BROKEN = /undefined|null|NaN|Infinity|–%|\d[eE][+-]\d/;

/** The whole board and each of its slices. */
async function slicesOf(slug) {
  const { catalog } = (await boardOf(slug)).standings;
  const boards = await Promise.all([[], ...catalog.tags].map((tag) => boardOf(slug, { tag })));
  return boards.filter(({ ranked }) => ranked.length);
}

/** The board and the figure that "on long documents" or "in recall" speaks of, inside a slice. */
async function placeOf(phrase, board) {
  const { catalog } = board.standings;
  const figure = METRIC_NAMES.find((name) => phrase === `in ${METRICS[name].label.toLowerCase()}`);
  if (figure) return [{ board, figure }];
  const tags = catalog.tags.filter(
    (tag) => phrase.toLowerCase() === `on ${catalog.label(tag).toLowerCase()} documents`,
  );
  const boards = await Promise.all(
    tags.map((tag) =>
      boardOf(board.benchmark.slug, { tag: [...board.slice.tags, tag], unranked: true }),
    ),
  );
  return boards.map((each) => ({ board: each, figure: board.figure }));
}

const rowOf = ({ matching }, name) => matching.find(({ system }) => system === name);
// A trial of combinations could end between two readings that must agree.
const choose = (slug, query) =>
  readChoice(OPERATOR, slug, choiceQuerySchema.parse(query), { combines: false });

describe.for(["llamaindex", "llamaindex-pro", "contextual", "docubench"])("on %s", (slug) => {
  const check = test.skipIf(slug === "docubench" && !hasSharedData);

  check(
    "a system is strongest only where it beats most, and weakest only where most beat it",
    async () => {
      const whole = await boardOf(slug, { unranked: true });
      let claims = 0;
      for (const entry of whole.matching) {
        const { place } = await readSystem(OPERATOR, entry.systemSlug, slug);
        const { headline, details } = leadOf(place, strengthsOf(place));
        expect(headline + details).not.toMatch(BROKEN);
        expect(headline).toContain(whole.benchmark.name);
        expect(headline).toContain(percent(entry[whole.figure]));
        if (entry.rank)
          expect(headline).toContain(`ranks ${entry.rank} of ${whole.ranked.length} `);
        for (const [, way, phrase, rank] of details.matchAll(
          /(strongest|weakest) (.*?) \(rank (\d+) of/g,
        )) {
          const [{ board, figure }] = await placeOf(phrase, whole);
          const score = rowOf(board, entry.system)[figure];
          const others = board.ranked
            .filter(({ system }) => system !== entry.system)
            .map((other) => other[figure]);
          const above = others.filter((other) => other > score + 1e-9).length;
          const below = others.filter((other) => other !== null && other < score - 1e-9).length;
          expect(Number(rank), details).toBe(above + 1);
          const gain = (entry.rank - 1) / (whole.ranked.length - 1) - above / others.length;
          expect(way === "strongest" ? gain : -gain, details).toBeGreaterThan(0);
          expect(way === "strongest" ? score > 0 && below >= above : above >= below, details).toBe(
            true,
          );
          if (board.slice.positions.length) expect(board.slice.positions.length).toBeGreaterThan(4);
          claims++;
        }
      }
      // Among the paper's six systems, too many slices share a rank for any to stand out.
      if (slug !== "contextual") expect(claims).toBeGreaterThan(0);
    },
  );

  check("no system in view beats the one on a card", async () => {
    for (const board of await slicesOf(slug)) {
      const leader = board.ranked[0][board.figure];
      for (const { question, metric, value, winner } of highlightsOf(board)) {
        const isLong = question.includes("long");
        const { ranked } = isLong
          ? await boardOf(slug, { tag: [...board.slice.tags, "length:long"] })
          : board;
        const rivals = ranked.filter(
          (each) => !question.includes("within") || each[board.figure] >= leader - 0.02 - 1e-9,
        );
        const values = rivals.map((each) => each[metric]).filter(Boolean);
        const { format, lowerIsBetter } = METRICS[metric];
        expect(format(value), question).toBe(
          format((lowerIsBetter ? Math.min : Math.max)(...values)),
        );
        expect(rivals.find(({ system }) => system === winner.system)[metric]).toBe(value);
      }
    }
  });

  check("a comparison's gaps lie inside its slice, and are those of the rankings", async () => {
    let claims = 0;
    for (const board of await slicesOf(slug)) {
      const { ranked, figure } = board;
      // Each system meets one from the other end of the ranking.
      for (const [at, first] of ranked.slice(0, Math.floor(ranked.length / 2)).entries()) {
        const second = ranked.at(-1 - at);
        const query = comparisonQuerySchema.parse({
          ids: [second.id, first.id],
          tag: board.slice.tags,
        });
        const { headline, details, caveats } = findingOf(await readComparison(OPERATOR, query));
        expect(headline + details + caveats).not.toMatch(BROKEN);
        const gap = inPoints(first[figure] - second[figure]);
        expect(headline).toContain(
          gap === "0.0"
            ? "Both score"
            : `${first.system} is ${gap} points ahead of ${second.system}`,
        );
        for (const [, phrase, worse, size] of details.matchAll(
          /(?:are|differ|, and) ((?:in|on) .*?), where (.*?) is ([\d.]+) points behind/g,
        )) {
          const better = worse === first.system ? second.system : first.system;
          const gaps = (await placeOf(phrase, board)).map(({ board, figure }) =>
            inPoints(rowOf(board, better)?.[figure] - rowOf(board, worse)?.[figure]),
          );
          expect(gaps, details).toContain(size);
          claims++;
        }
        if (details.includes(" costs ")) {
          const cheaper = first.costPerPage < second.costPerPage ? first : second;
          const mark = cheaper.estimatedShare ? " (estimated)" : "";
          expect(details.replace(/costs [^$]*/, "costs ")).toContain(
            `costs ${perThousand(cheaper.costPerPage)}${mark} per`,
          );
        }
      }
    }
    expect(claims).toBeGreaterThan(0);
  });

  check(
    "advice names its documents and its maker, and never pays for what buys nothing",
    async () => {
      for (const { slice, standings } of await slicesOf(slug)) {
        for (const target of [90, 95, 99.9]) {
          const choice = await choose(slug, { tag: slice.tags, target });
          const { best, options, lower, alike, mostAccurate } = choice;
          expect(
            [sentenceOf(choice), ...reasonsOf(choice), ...nearMissesText(choice)].join(),
          ).not.toMatch(BROKEN);
          expect(scopeOf(choice)).toContain(standings.catalog.text(slice));
          if (!best) continue;
          expect(sentenceOf(choice)).toContain(
            `${best.entry.system}, for about ${dollars(knownCost(best))}`,
          );
          if (/^(LlamaExtract|DocuPipe)/.test(best.entry.system))
            expect(interestOf(choice)).toMatch(/made this benchmark, and sells/);
          const cheaper = options.filter(
            (each) => each.total !== null && each.total < best.total - 0.01,
          );
          expect(cheaper.filter(meetsTarget)).toEqual([]);
          if (!meetsTarget(best)) expect(best === mostAccurate && !!alike).toBe(false);
          if (!lower) continue;
          const again = await choose(slug, { tag: slice.tags, target: lower.target });
          expect([again.best.entry, knownCost(again.best)]).toEqual([
            lower.option.entry,
            knownCost(lower.option),
          ]);
        }
      }
    },
  );
});

test("a system just under the target is named, with its cost at a target that it meets", async () => {
  const choice = await choose("llamaindex", {});
  const [missed, { target, option }] = [...choice.nearMisses][0];
  expect(missed.entry.valueF1).toSatisfy((score) => score >= target && score < 0.95);
  expect([missed.review, option.review]).toEqual([12_500, 0]);
  expect(nearMissesText(choice).join()).toMatch(/misses your target by [\d.]+ points/);
});

test("long documents are not priced as short ones", async () => {
  const choice = await choose("llamaindex", {
    tag: "length:long",
    review: "document",
    target: 99.9,
  });
  expect(choice.best.reviewed).toBe(100);
  expect(assumptionsOf(choice).join()).toContain("A document has 100 pages (assumed)");
});

test("advice that fits no budget names the cause, and a target that does fit", async () => {
  const needs = { tag: "length:long", volume: 50_000, budget: 500 };
  const choice = await choose("llamaindex", { ...needs, target: 99.9 });
  expect(sentenceOf(choice)).toContain("because none is shown to reach 99.9%");
  const [{ target, text }] = lowerTargetsOf(choice);
  const again = await choose("llamaindex", { ...needs, target });
  expect(text).toContain(`${again.best.entry.system}, for about ${dollars(again.best.total)}`);
});

test("a budget that rules out the cheapest way is named as the cause", async () => {
  const needs = { volume: 50_000, minutes: 10, wage: 30, errorCost: 2 };
  const { best } = await choose("llamaindex", needs);
  const tight = await choose("llamaindex", { ...needs, budget: 1000 });
  expect(best.total).toBeLessThan(tight.needs.byHand);
  expect(sentenceOf(tight)).toMatch(/^Raise the budget\. /);
  expect(sentenceOf(tight)).toContain(`${best.entry.system}, at about ${dollars(best.total)}`);
  expect(reasonsOf(tight)[0]).toContain("Your budget allows nothing that costs less in all.");
  const loose = await choose("llamaindex", { ...needs, budget: 100_000 });
  expect(sentenceOf(loose)).not.toContain("budget");
});
