import { OPENS_WITH_UNIT } from "./units";

const BRACKETED = String.raw`(?<=[\s.,;:)\]]|\p{L}{3})\[\d{1,3}(?: ?[,;–-] ?\d{1,3}){0,40}\]`;
// After a shorter word or a number, a raised digit is a power.
const RAISED = String.raw`(?<=\p{L}{4}|\p{L}[.,;:])(?:[⁰¹²³⁴-⁹]{1,3}|[†‡])`;
const MARK = new RegExp(`${BRACKETED}|${RAISED}`, "gu");

/**
 * The text without marks such as [12] and ³. In "[30] days", the number is part of what is said.
 */
export function dropReferenceMarks(text: string): string {
  if (!/[[⁰¹²³⁴-⁹†‡]/.test(text)) return text;
  return text.replace(MARK, (mark, at: number) => {
    const end = at + mark.length;
    return OPENS_WITH_UNIT.test(text.slice(end, end + 20)) ? mark : "";
  });
}
