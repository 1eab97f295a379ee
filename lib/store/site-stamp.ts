import { pool } from "./client";

const QUERY =
  "SELECT coalesce(string_agg(token::text, '' ORDER BY id), '') AS stamp FROM site_stamp.parts";

let latest: Promise<unknown> = Promise.resolve();
let next: Promise<string> | undefined;

async function read(): Promise<string> {
  next = undefined;
  const { rows } = await pool().query<{ stamp: string }>(QUERY);
  return rows[0]!.stamp;
}

/**
 * A value that triggers change in every transaction that writes to a table which a visitor can see.
 * Callers share a query, but never one that began before they asked: it could miss a change.
 */
export function siteStamp(): Promise<string> {
  if (!next) latest = next = latest.then(read, read);
  return next;
}
