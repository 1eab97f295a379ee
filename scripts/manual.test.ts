import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../lib/runtime/package-root";

const PAGES = [
  packagePath("README.md"),
  packagePath("CHANGELOG.md"),
  ...readdirSync(packagePath("docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => packagePath("docs", name)),
];

const proseOf = (page) => readFileSync(page, "utf8").replace(/```.*?```/gs, "");

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(
    ([text, path, anchor]) => ({
      name: `${relative(packagePath(), page)}: ${text.slice(2, -1)}`,
      file: path ? resolve(dirname(page), path) : page,
      anchor,
    }),
  );

test("every link in the manual leads to a file and a heading that exist", () => {
  const links = PAGES.flatMap(linksOf);
  const broken = links.filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(broken.map(({ name }) => name)).toEqual([]);
});

test("the manual's index lists every page", () => {
  const index = packagePath("docs", "README.md");
  const listed = [index, ...linksOf(index).map(({ file }) => file)];
  const inDocs = PAGES.filter((page) => dirname(page) === dirname(index));
  expect(inDocs.filter((page) => !listed.includes(page))).toEqual([]);
});
