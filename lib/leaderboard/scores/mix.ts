import { UserError } from "../../errors";
import { valueOf } from "../../formats/names/tags";

const MAX_WEIGHT = 1e9;

export interface Weight {
  tag: string;
  weight: number;
}

interface Domains {
  tags: string[];
  label(tag: string): string;
  find(given: string): string | undefined;
  resolve(given: string): string;
}

function split(part: string): { given: string; weight: number } | undefined {
  const at = part.lastIndexOf(":");
  const weight = Number(part.slice(at + 1));
  const isWeight = at >= 0 && weight >= 0 && weight <= MAX_WEIGHT;
  return isWeight ? { given: `domain:${part.slice(0, at)}`, weight } : undefined;
}

/**
 * Reads lists such as `D1:3,D6:1`. A domain's own name may hold commas and colons, so each weight
 * takes the longest run of pieces that names a domain.
 */
export function readMix(lists: string[], domains: Domains): Weight[] {
  const pieces = lists.flatMap((list) => list.split(","));
  if (!pieces.length) return [];
  const names = domains.tags.flatMap((tag) => [tag, domains.label(tag)]);
  const longest = names.reduce((most, name) => Math.max(most, name.split(",").length), 1);
  const weights = new Map<string, number>();
  while (pieces.length) {
    let length = Math.min(longest, pieces.length);
    const namesADomain = () => domains.find(split(pieces.slice(0, length).join())?.given ?? "");
    while (length > 1 && !namesADomain()) length--;
    const part = pieces.splice(0, length).join();
    if (!part) continue;
    const read = split(part);
    if (!read)
      throw new UserError(
        "bad_request",
        `mix: "${part}" must be a domain and a weight, such as ${valueOf(domains.tags[0] ?? ":D1")}:3.`,
      );
    const tag = domains.resolve(read.given);
    if ((weights.get(tag) ?? read.weight) !== read.weight)
      throw new UserError("bad_request", "mix: give each domain one weight.");
    weights.set(tag, read.weight);
  }
  return [...weights].map(([tag, weight]) => ({ tag, weight }));
}
