import type { Remedy } from "../../mistakes/kinds";
import { ruleOf, type FieldWithRule } from "./matches";

/** The rules refuse a text that is in two groups, so a pair joins those that hold either. */
function joined(groups: string[][], pair: string[]): string[][] {
  const sought = pair.map((text) => text.toLowerCase());
  const touched = groups.filter((group) =>
    group.some((text) => sought.includes(text.toLowerCase())),
  );
  const texts = new Map([...pair, ...touched.flat()].map((text) => [text.toLowerCase(), text]));
  return [...groups.filter((group) => !touched.includes(group)), [...texts.values()]];
}

function changeFor(rule: FieldWithRule, remedy: Remedy): Partial<FieldWithRule> | undefined {
  if ("tolerance" in remedy)
    return rule.kind === "number" ? { match: "tolerance", ...remedy } : undefined;
  if (rule.kind !== "text") return undefined;
  if ("byMeaning" in remedy) return rule.match === "meaning" ? undefined : { match: "meaning" };
  if ("dateOrder" in remedy) return { match: "meaning", ...remedy };
  if ("same" in remedy) return { same: joined(rule.same ?? [], remedy.same) };
  if ("ignoreStart" in remedy)
    return { ignoreStart: [...(rule.ignoreStart ?? []), remedy.ignoreStart] };
  return { ignoreEnd: [...(rule.ignoreEnd ?? []), remedy.ignoreEnd] };
}

/** The rules under which a habit in some fields would count as right. None if no rule can do that. */
export function rulesForgiving(rules: FieldWithRule[], fields: string[], remedy: Remedy) {
  return rules.flatMap((rule) => {
    const change = fields.includes(rule.field) && changeFor(rule, remedy);
    return change ? ruleOf({ ...rule, ...change }) : [];
  });
}
