// The log in Atom (RFC 4287).
import type { z } from "zod";
import { contactEmail, readSiteProfile } from "../accounts/site-profile";
import { element, xmlDocument } from "../formats/exports/xml";
import { siteUrl } from "../runtime/site-url";
import { readLog, type Log, type logQuerySchema } from "./log/read-log";
import { LOG_KINDS } from "./log/types";

export const FEED_TYPE = "application/atom+xml";

const link = (rel: string, type: string, path: string) =>
  element("link", undefined, { rel, type, href: siteUrl(path) });

function entryOf({ id, kind, at, title, text, path, benchmark }: Log["events"][number]) {
  return element("entry", [
    element("id", siteUrl(`/log#${id}`)),
    element("title", title),
    element("updated", at.toISOString()),
    link("alternate", "text/html", path),
    element("category", undefined, { term: kind, label: LOG_KINDS[kind].label }),
    element("category", undefined, { term: benchmark.slug, label: benchmark.name }),
    element("summary", text || title),
  ]);
}

export async function feedXml(query: z.output<typeof logQuerySchema> = {}): Promise<string> {
  const [site, { events, board }] = await Promise.all([readSiteProfile(), readLog(query)]);
  const filters = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  const search = filters && `?${filters}`;
  const email = contactEmail(site);
  const feed = [
    element("id", siteUrl(`/feed.xml${search}`)),
    element("title", `${site.name}: what changed${board ? ` on ${board.name}` : ""}`),
    element("subtitle", "New entries, updated tables and corrections to the ground truth."),
    element("updated", (events[0]?.at ?? new Date(0)).toISOString()),
    element("author", [
      element("name", site.operator || site.name),
      element("uri", siteUrl("/about")),
      email ? element("email", email) : undefined,
    ]),
    link("self", FEED_TYPE, `/feed.xml${search}`),
    link("alternate", "text/html", `/log${search}`),
    ...events.map(entryOf),
  ];
  return xmlDocument(element("feed", feed, { xmlns: "http://www.w3.org/2005/Atom" }));
}
