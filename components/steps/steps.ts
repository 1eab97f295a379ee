import type { Tab } from "@/components/benchmark/tab";
import type { Step } from "@/lib/changes/steps";

interface StepPage {
  step: Step;
  name: string;
  tab: Tab;
  path: string;
}

export const STEPS: StepPage[] = [
  { step: "documents", name: "Documents", tab: "Documents", path: "/documents" },
  { step: "fields", name: "Fields", tab: "Rules", path: "/rules" },
  { step: "systems", name: "Systems", tab: "Outputs", path: "/outputs" },
  { step: "check", name: "Check the answers", tab: "Ground truth", path: "/truth" },
  { step: "decide", name: "Decide", tab: "Choose", path: "/choose" },
];
