import { listed, plural } from "../../display";

const MAX_NAMED = 4;

/** "A, B, C and 9 others" */
export function someOf(names: string[]): string {
  if (names.length <= MAX_NAMED) return listed(names);
  const first = names.slice(0, MAX_NAMED - 1);
  return listed([...first, plural(names.length - first.length, "other")]);
}

export const sentences = (...parts: (string | false | 0 | null | undefined)[]) =>
  parts.filter(Boolean).join(" ");
