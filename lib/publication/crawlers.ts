// What search engines are told. Both files are made from what a visitor can see.
import { listProducts } from "../benchmarks/products/find";
import { element, xmlDocument } from "../formats/exports/xml";
import { siteUrl } from "../runtime/site-url";
import { db } from "../store/client";

const PAGES = ["/", "/overview", "/systems", "/log", "/methods", "/test", "/about"];

/** The protocol's limit for one file. */
const MAX_ADDRESSES = 50_000;

const PUBLIC = { visibility: "public" } as const;

async function boardPaths(): Promise<string[]> {
  const boards = await db().benchmark.findMany({
    where: PUBLIC,
    select: {
      slug: true,
      hidden: true,
      versions: { where: { status: "live" }, select: { id: true } },
    },
    orderBy: { slug: "asc" },
  });
  return boards.flatMap(({ slug, hidden, versions }) => {
    const tabs = ["", "/about", "/choose", "/slices"];
    if (versions.length) tabs.push("/documents");
    if (versions.length && !hidden) tabs.push("/mistakes");
    return tabs.map((tab) => `/benchmarks/${slug}${tab}`);
  });
}

async function systemPaths(): Promise<string[]> {
  return (await listProducts()).map(({ slug }) => `/systems/${slug}`);
}

async function runPaths(): Promise<string[]> {
  const runs = await db().submission.findMany({
    where: { ...PUBLIC, benchmark: PUBLIC, onBoard: true },
    select: { id: true },
    orderBy: { createdAt: "desc" },
    take: MAX_ADDRESSES,
  });
  return runs.map(({ id }) => `/submissions/${id}`);
}

export async function sitemapXml(): Promise<string> {
  const found = await Promise.all([boardPaths(), systemPaths(), runPaths()]);
  const urls = [...PAGES, ...found.flat()]
    .slice(0, MAX_ADDRESSES)
    .map((path) => element("url", [element("loc", siteUrl(path))]));
  const xmlns = "http://www.sitemaps.org/schemas/sitemap/0.9";
  return xmlDocument(element("urlset", urls, { xmlns }));
}

/** Pages for one account, and views that come in endless variations and are costly to make. */
const NOT_CRAWLED = [
  ...["/account", "/admin", "/changes/", "/join", "/register", "/reset", "/signin", "/teams/"],
  ...["/api/", "/compare", "/*/document?"],
  ...["columns", "dir", "mix", "sort", "tag=*&tag"].map((name) => `/*?*${name}=`),
];

export function robotsTxt(): string {
  const rules = NOT_CRAWLED.map((path) => `Disallow: ${path}\n`).join("");
  return `User-agent: *\n${rules}\nSitemap: ${siteUrl("/sitemap.xml")}\n`;
}
