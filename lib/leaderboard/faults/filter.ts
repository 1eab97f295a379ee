import type { FaultGroup } from "../../mistakes/faults";
import { MISTAKES, type MistakeKind } from "../../mistakes/kinds";
import type { Verdict } from "../../scoring";

/** Which of a run's mistakes to list. */
export interface MistakeFilter {
  verdict?: Exclude<Verdict, "correct">;
  kind?: MistakeKind;
  /** A habit's words, beside its kind. */
  way?: string;
  field?: string;
}

export const fits = (group: FaultGroup, { verdict, kind, way, field }: MistakeFilter) =>
  (!verdict || MISTAKES[group.kind].verdict === verdict) &&
  (!kind || group.kind === kind) &&
  (!way || group.way === way) &&
  (!field || group.field === field);
