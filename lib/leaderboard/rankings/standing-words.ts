import type { Standing } from "./entries";

export const STANDING_WORDS: Record<Standing, { label: string; help: string }> = {
  reported: {
    label: "Reported",
    help: "These figures are as their authors published them, and were not scored here.",
  },
  "self-reported": {
    label: "Self-reported",
    help: "Its maker published these figures. The benchmark’s authors do not list them, and nobody has checked them.",
  },
  published: {
    label: "Rescored here",
    help: "These outputs were published by others, and scored here.",
  },
  "self-submitted": {
    label: "Self-submitted",
    help: "This was scored here from files that its owner uploaded.",
  },
  "run-here": {
    label: "Run here",
    help: "This site sent the documents and took the answers itself. Its receipt says how.",
  },
  verified: {
    label: "Verified",
    help: "An admin has checked how this run was made. Its page says what was checked.",
  },
  baseline: { label: "Baseline", help: "This is one of the site's own simple readers." },
};
