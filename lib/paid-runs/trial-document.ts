import { UserError } from "../errors";
import type { Planned } from "./quote";
import type { Setup } from "./setup";

/**
 * The document to try. Unless one is named, it is the one that was tried last, if a system has yet
 * to answer it. Otherwise it is of middling length, among those that the most systems can be sent.
 */
export function trialDocument(plans: Planned<Setup>[], wanted: true | string): string {
  const waiting = plans.map(({ quote }) => new Set(quote.waiting));
  const takers = (name: string) => waiting.filter((names) => names.has(name)).length;
  if (wanted !== true) {
    if (takers(wanted) || plans.some(({ records }) => records.recorded.has(wanted))) return wanted;
    throw new UserError("bad_input", "None of these systems can be sent that document.");
  }
  const tried = plans.flatMap(({ last }) => last?.trial ?? []).find(takers);
  if (tried !== undefined) return tried;

  const { documents } = plans[0]!;
  const most = Math.max(...documents.map(({ name }) => takers(name)));
  const open = documents.filter(({ name }) => takers(name) === most);
  // A file whose pages cannot be counted may be of any length.
  const counted = open.filter(({ pages }) => pages);
  const choices = (counted.length ? counted : open).sort((a, b) => (a.pages ?? 0) - (b.pages ?? 0));
  return choices[(choices.length - 1) >> 1]!.name;
}
