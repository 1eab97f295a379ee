import { day, longDay } from "../../display";
import { repeatsOf } from "../scores/mean";
import type { Standings } from "./standings";

/** "on 3 August 2026", or "in February 2026" for a date with no day. */
export const onDate = (date: string) => `${date.length > 7 ? "on" : "in"} ${longDay(date)}`;

export interface BoardDate {
  /** Of its newest figures: 2026-08-03, or 2026-02 where only the month is known. */
  day: string;
  /** "published on 3 August 2026" */
  phrase: string;
  /** Its table has no date of its own, so the figures may be much older than `day`. */
  isUndated: boolean;
  /** All that in sentences. */
  text: string;
}

function tableDate({ table }: Standings) {
  if (table?.published)
    return { day: table.published, phrase: `published ${onDate(table.published)}` };
  if (table?.checked) return { day: table.checked, phrase: `read ${onDate(table.checked)}` };
}

function runsDate({ current, version }: Standings) {
  if (!version || !current.length) return undefined;
  const times = current.flatMap(repeatsOf).map(({ submission }) => +submission.createdAt);
  // A new version scores every run again.
  const last = day(new Date(times.reduce((a, b) => Math.max(a, b), +version.createdAt)));
  return { day: last, phrase: `last scored here ${onDate(last)}` };
}

/** When a board's figures date from. An empty board has no date. */
export function dateOf(standings: Standings): BoardDate | undefined {
  const dates = [tableDate(standings), runsDate(standings)].filter((date) => date !== undefined);
  if (!dates.length) return undefined;
  const phrase = dates.map((date) => date.phrase).join(", and ");
  const newest = dates.map((date) => date.day).sort();
  const isUndated = !!standings.table?.checked && !standings.table.published;
  const doubt = isUndated ? " Their table does not say when they were measured." : "";
  return { day: newest.at(-1)!, phrase, isUndated, text: `Figures ${phrase}.${doubt}` };
}
