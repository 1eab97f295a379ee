"use server";

import { action } from "@/components/ui/act";
import { setJudge } from "@/lib/changes/scoring";
import {
  deleteBenchmark,
  retryVersion,
  setVisibility,
  updateBenchmark,
} from "@/lib/benchmarks/manage";

export const saveSettings = action(async ({ viewer, fields, key }) => {
  await updateBenchmark(viewer, key("slug"), fields, key("stamp"));
  return { message: "Saved." };
});

export const saveVisibility = action(({ viewer, fields, key }) =>
  setVisibility(viewer, key("slug"), fields),
);

export const scoreVersionAgain = action(({ viewer, key }) => retryVersion(viewer, key("slug")));

export const saveJudge = action(async ({ viewer, fields, key }) => {
  await setJudge(viewer, key("slug"), fields, key("stamp"));
  return { redirect: `/benchmarks/${key("slug")}/about` };
});

export const removeBenchmark = action(async ({ viewer, fields, key }) => {
  await deleteBenchmark(viewer, key("slug"), fields);
  return { redirect: viewer.account!.isAdmin ? "/" : "/test" };
});
