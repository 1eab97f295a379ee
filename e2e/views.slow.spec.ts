// The page is read as a reader sees it, and everything that can be taken away from it must agree.
import { parse } from "csv-parse/sync";
import { typeset } from "../lib/formats/exports/latex-text";
import { seededRandom } from "../lib/random";
import { invoicePredictions, invoices } from "../lib/testing/fixtures";
import { downloaded, expect, test } from "./site";

const VIEWS = 12;
const FIGURES = [
  "recall",
  "wordF1",
  "pageF1",
  "perfectRate",
  "costPerPage",
  "latencySeconds",
  "augrc",
];

const BOARDS = {
  llamaindex: { tag: ["length:short", "length:long"], kind: ["api", "open"], q: ["pulse", "e"] },
  "llamaindex-pro": { untimed: ["true"], kind: ["agent"], q: ["codex"] },
  contextual: { tag: ["domain:finance"], table: ["paper"], q: ["gpt"] },
  drawn: {
    tag: ["length:long", "domain:!banking", "length:long|short"],
    mix: ["banking:3,shipping:1"],
    category: ["Parser"],
  },
};

function drawView(random, slug) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const columns = ["by:length", "by:domain", ...FIGURES].filter(() => random() < 0.5).join(",");
  const options = {
    ...BOARDS[slug],
    columns: [columns],
    sort: ["system", ...FIGURES],
    unranked: ["true"],
    x: ["latencySeconds"],
  };
  const drawn = Object.entries(options).flatMap(([name, values]) =>
    random() < 0.45 ? [[name, pick(values)]] : [],
  );
  return `/benchmarks/${slug}?${new URLSearchParams(drawn)}`;
}

/** The ranking's card. A cell is its figure, and then what is written small beside it. */
const readRanking = (page) =>
  page
    .locator("section", { has: page.getByRole("table", { name: "Ranking" }) })
    .evaluate((card) => {
      const tidy = (text) =>
        text.replace(/[↑↓]/, "").replace(/\s+/g, " ").replace(" / 1k ", " per 1,000 ").trim();
      const parts = (cell) => {
        const small = [...cell.querySelectorAll(".aside, span[title]:not(.aside *, b *)")];
        const copy = cell.cloneNode(true);
        for (const each of copy.querySelectorAll(".aside, span[title]:not(b *)")) each.remove();
        return [copy, ...small].map(({ textContent }) => tidy(textContent)).filter(Boolean);
      };
      const first = card.querySelector("input[type=checkbox]") ? 1 : 0;
      return {
        scope: card.querySelector("h2 + p").textContent.replace(" Tick rows to compare them.", ""),
        header: [
          "Rank",
          ...[...card.querySelectorAll("thead th")]
            .slice(first + 1)
            .map((th) => tidy(th.textContent)),
        ],
        rows: [...card.querySelectorAll("tbody tr")].map((row) =>
          [...row.children].slice(first).map(parts),
        ),
        notes: [...card.querySelectorAll("[data-note]")].map(({ textContent }) => textContent),
      };
    });

async function readChart(page) {
  const card = page.locator("section", { has: page.getByRole("heading", { name: / against / }) });
  if (!(await card.count())) return null;
  await expect(card.locator("[data-system]").first()).toBeVisible();
  const svg = String(
    await downloaded(page, () => card.getByRole("button", { name: /as SVG/ }).click()),
  );
  const saved = await page.evaluate((text) => {
    const root = new DOMParser().parseFromString(
      text.replace(/<style>.*<\/style>/s, ""),
      "image/svg+xml",
    );
    return {
      systems: [...root.querySelectorAll("[data-system]")]
        .map((point) => point.dataset.system)
        .sort(),
      text: [...root.querySelectorAll("text")].map(({ textContent }) => textContent).join(" "),
    };
  }, svg);
  const note = await card.locator("> p").textContent();
  expect(svg).toMatch(/@font-face[^<]*url\(data:font\/woff2;base64,.{10000}/);
  expect(saved.text).toContain(note);
  return { note, ...saved };
}

const unescaped = (text) => text.replace(/\\(.)/g, "$1").trim();

function readMarkdown(text) {
  const [table, caption] = text.split("\n\n");
  const [header, , ...rows] = table
    .split("\n")
    .map((line) => line.slice(2, -2).split(" | ").map(unescaped));
  return { header, rows, caption: unescaped(caption) };
}

function expectSameTable(shown, { header, rows, caption }) {
  const added = ["95% interval", "Rank range", "About", "Standing", "Notes"];
  expect(header.filter((label) => !added.includes(label))).toEqual(shown.header);
  const kept = rows.map((row) => row.filter((_, at) => !added.includes(header[at])));
  expect(kept).toEqual(shown.rows.map((cells) => cells.map(([figure]) => figure)));
  const missing = shown.rows.flatMap((cells, at) =>
    cells.flat().filter((text) => !rows[at].join("\n").includes(text)),
  );
  expect(missing).toEqual([]);
  for (const text of [shown.scope, ...shown.notes]) expect(caption).toContain(text);
}

/** LaTeX splits a wide table into panels, so each row is put together from the lines that name it. */
function expectSameLatex(tex, { header, rows, caption }) {
  const bare = (latex) =>
    latex.replace(
      /\\parbox\[t\]\{\d+em\}|\\(raggedright|strut|allowbreak|hspace\{0pt\}|shortstack\[.\])|\\\\|[{}\s]/g,
      "",
    );
  const set = (text) => bare(typeset(text).latex);
  const lines = tex
    .split("\n")
    .filter((line) => line.endsWith("\\\\"))
    .map((line) => line.split(" & ").map(bare));
  for (const row of [header, ...rows].map((cells) => cells.map(set))) {
    const panels = new Set(
      lines.filter(([, name]) => name === row[1]).map((cells) => cells.slice(2).join("&")),
    );
    expect([...panels].join("&").replace(/&+/g, "&").replace(/&$/, "")).toBe(
      row.slice(2).filter(Boolean).join("&"),
    );
  }
  expect(bare(tex)).toContain(set(caption));
}

test("each export, saved chart and citation agrees with the page, for views drawn at random", async ({
  page,
  site,
}) => {
  await site.importInvoices("drawn", invoices(24));
  const api = await site.api("drawn-vendor");
  const publish = (details, run, documents) =>
    api.submit("drawn", { publish: "true", ...details }, invoicePredictions(run, documents));
  await publish(
    { system: "Wren & Co_1", category: "Parser", totalCost: "2" },
    { seed: "a", accuracy: 0.7 },
  );
  await publish(
    { system: "Tern | 5%", organisation: "Acme" },
    { seed: "b", accuracy: 0.8, costUsd: 0.1 },
    invoices(20),
  );
  for (const seed of ["c", "d"])
    await publish({ system: "Rook", repeatGroup: "v1" }, { seed, accuracy: 0.6, costUsd: 0.01 });
  await publish({ system: "Lark", category: "Parser" }, { seed: "e", accuracy: 0.5 });

  const random = seededRandom("views");
  let compared = 0;
  for (let at = 0; at < VIEWS; at++) {
    const address = drawView(random, Object.keys(BOARDS)[at % 4]);
    await test.step(address, async () => {
      await page.goto(address);
      if (!(await page.getByRole("table", { name: "Ranking" }).count())) return;
      const shown = await readRanking(page);
      const chart = await readChart(page);
      const names = shown.rows.map(([, [name]]) => name);
      if (chart) {
        expect(names).toEqual(expect.arrayContaining(chart.systems));
        expect(chart.systems.length < names.length).toBe(chart.note.includes("Not shown"));
        expect(chart.text).toContain(shown.scope);
      }

      await page.getByRole("button", { name: "Export" }).click();
      const fetched = async (name) =>
        (
          await page.request.get(await page.getByRole("menuitem", { name }).getAttribute("href"))
        ).text();
      const markdown = readMarkdown(await fetched("Markdown"));
      expectSameTable(shown, markdown);
      const [header, ...rows] = parse(await fetched("CSV"), { bom: true });
      expectSameTable(shown, {
        header: header.slice(0, -1),
        rows: rows.map((row) => row.slice(0, -1)),
        caption: rows[0].at(-1),
      });
      expectSameLatex(await fetched("LaTeX"), markdown);
      await page.keyboard.press("Escape");

      await page.getByRole("button", { name: "Cite", exact: true }).click();
      await page.getByRole("button", { name: "Freeze and cite" }).click();
      await page.waitForURL(/\/cite\/\w+$/);
      expect(await readRanking(page)).toEqual(shown);
      const cited = await readChart(page);
      expect([cited?.systems, cited?.note]).toEqual([chart?.systems, chart?.note]);
      const { q, category } = Object.fromEntries(new URLSearchParams(address.split("?")[1]));
      for (const filter of [q, category].filter(Boolean))
        await expect(page.getByRole("heading", { level: 1 })).toContainText(`“${filter}”`);
      compared++;
    });
  }
  expect(compared).toBeGreaterThan(VIEWS * 0.7);
});
