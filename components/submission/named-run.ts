import type { Run } from "@/lib/leaderboard/scores/runs";

/** What tells a run from others of its system. */
export const namedRun = ({ submission: { system, label, commit, createdAt } }: Run) => ({
  system,
  label,
  commit,
  submittedAt: createdAt,
});
