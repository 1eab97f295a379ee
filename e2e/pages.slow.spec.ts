import { readdirSync } from "node:fs";
import { apiOf } from "../lib/testing/site";
import { expect, register, test } from "./site";
import { expectSound } from "./sound";

// These need a benchmark of one's own, a team or a citation, and are checked where those are made.
const IN_OTHER_SPECS = /\/(fields|outputs|rules|truth)\/|^(teams|cite)\/\[/;

test("every page passes axe, light and wide, dark and narrow", async ({ page, site }) => {
  test.setTimeout(360_000);
  await register(page, "inspector", site, { admin: true });
  const [a, b] = (await apiOf(site.url).json("/benchmarks/starter/leaderboard")).entries
    .filter(({ standing }) => standing === "baseline")
    .map((entry) => entry.submissionId);
  const document = "id=finance/fund-holdings-01&cell=5";
  const queries = {
    "/benchmarks/starter/document": document,
    [`/submissions/${a}/document`]: document,
    "/compare": `ids=${a},${b}`,
    "/compare/document": `ids=${a},${b}&verdict=all&${document}`,
  };
  const routes = readdirSync("app", { recursive: true }).filter(
    (file) => file.endsWith("page.tsx") && !file.startsWith("_") && !IN_OTHER_SPECS.test(file),
  );
  const paths = routes.map(
    (file) =>
      `/${file}`
        .replace(/\/page.tsx$/, "")
        .replace("/systems/[slug]", "/systems/llamaextract-agentic-plus")
        .replace("[slug]", "starter")
        .replace("[id]", a)
        .replace("[part]", "table")
        .replace("[domain]", "D6") || "/",
  );
  expect(paths.length).toBeGreaterThan(15);
  for (const path of [...paths, "/benchmarks/llamaindex", "/benchmarks/contextual", "/nowhere"])
    await expectSound(page, `${path}?${queries[path] ?? ""}`);
});
