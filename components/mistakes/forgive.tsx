import { planRules } from "@/components/changes/actions";
import { ActionForm } from "@/components/ui/action-form";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { fieldsOf } from "@/lib/benchmarks/fields";
import { rulesForgiving } from "@/lib/gold/rules/remedy";
import type { Standings } from "@/lib/leaderboard/rankings/standings";
import type { Habit } from "@/lib/mistakes/habits";

/** For a maintainer: plans the rule that would forgive a habit, and shows the ranking under it. */
export async function forgiveButton(viewer: Viewer, standings: Standings, habit: Habit) {
  const { benchmark, version } = standings;
  if (!habit.remedy || version?.status !== "live" || !can.maintain(viewer, benchmark)) return null;
  const rules = rulesForgiving(await fieldsOf(version), habit.fields, habit.remedy);
  if (!rules.length) return null;
  const fields = { slug: benchmark.slug, json: JSON.stringify({ rules }) };
  return <ActionForm action={planRules} fields={fields} submit="Preview a rule that forgives it" />;
}
