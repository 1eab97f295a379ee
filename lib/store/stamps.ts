// A stamp is a value that changes with every committed write to its topic. Triggers see to that, so
// no code can forget to, and a write on one machine shows at once on all. The migration
// `stamps_by_topic` says which rows belong to which topic.
import { pool } from "./client";

export type Stamps = ReadonlyMap<string, string>;

/** Every write to a watched table. */
export const ANYTHING = "anything";
/** What any page may show, such as the names of public benchmarks. */
export const SITE = "site";
/** What visitors can see of any benchmark. */
export const BOARDS = "boards";

/** What visitors can see of one benchmark. */
export const boardTopic = (benchmarkId: string) => `board:${benchmarkId}`;
export const isBoardTopic = (topic: string) => topic.startsWith("board:");

/** What is private to an account, a team or a benchmark. They share 256 topics, so that all can be read at once. */
export const privateTopic = (id: string) => `private:${id.slice(-2)}`;

const SELECT =
  "SELECT topic, string_agg(token::text, '' ORDER BY id) AS stamp FROM site_stamp.parts";

let known: Stamps = new Map();
let latest: Promise<unknown> = Promise.resolve();
let next: Promise<Stamps> | undefined;

async function query(filter: string): Promise<Stamps> {
  const sql = `${SELECT} ${filter} GROUP BY topic`;
  const { rows } = await pool().query<{ topic: string; stamp: string }>(sql);
  return new Map(rows.map(({ topic, stamp }) => [topic, stamp]));
}

async function read(): Promise<Stamps> {
  next = undefined;
  const now = await query(`WHERE topic = '${ANYTHING}'`);
  if (now.get(ANYTHING) !== known.get(ANYTHING)) known = await query("");
  return known;
}

/** Callers share a query, but never one that began before they asked: it could miss a change. */
export function readStamps(): Promise<Stamps> {
  if (!next) latest = next = latest.then(read, read);
  return next;
}

export const lastStamps = () => known;
