import type { Json } from "../../json/value";
import type { Matcher } from "../column";
import { foldCase } from "../text/fold";
import type { DeclaredMetric } from "./traits";

/** Stands for text that is several members but for case, as "aaa" is of `Aaa` and `AAA`. */
const SEVERAL = -1;

type MemberOf = (value: Json) => number | undefined;
const finders = new WeakMap<Json[], MemberOf>();

/** Finds the member that a value is, in its own case if it can. */
function finderOf(members: Json[]): MemberOf {
  const known = finders.get(members);
  if (known) return known;
  const texts = [...new Set(members.map((member) => String(member).trim()))];
  const exact = new Map(texts.map((text, at) => [text, at]));
  const folded = new Map<string, number>();
  texts.map(foldCase).forEach((text, at) => folded.set(text, folded.has(text) ? SEVERAL : at));
  const find: MemberOf = (value) => {
    if (typeof value === "object") return undefined;
    const text = String(value).trim();
    return exact.get(text) ?? folded.get(foldCase(text));
  };
  finders.set(members, find);
  return find;
}

const differ = (a: number | undefined, b: number | undefined) =>
  a !== undefined && b !== undefined && a !== b;

/** Whether the answer is another member than the expected one, or could as well be. */
export function isOtherMember(metrics: readonly DeclaredMetric[], gold: Json, predicted: Json) {
  const members = metrics[0]?.traits?.members;
  const memberOf = members && finderOf(members);
  return !!memberOf && differ(memberOf(gold), memberOf(predicted));
}

/** Whoever lists two values as choices says that they differ, however alike they look. */
export function keepingMembersApart(matcher: Matcher, members: Json[]): Matcher {
  const memberOf = finderOf(members);
  const apart: Matcher<{ form: unknown; member: number | undefined }> = {
    prepare(value) {
      const form = matcher.prepare(value);
      return form === undefined ? undefined : { form, member: memberOf(value) };
    },
    matches: (gold, predicted, work) =>
      !differ(gold.member, predicted.member) && matcher.matches(gold.form, predicted.form, work),
    buckets: matcher.buckets && (({ form }, side) => matcher.buckets!(form, side)),
  };
  return apart;
}
