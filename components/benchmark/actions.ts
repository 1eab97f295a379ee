"use server";

import { act } from "@/components/ui/act";
import { setJudge } from "@/lib/changes/scoring";
import {
  deleteBenchmark,
  retryVersion,
  setVisibility,
  updateBenchmark,
} from "@/lib/benchmarks/manage";

export async function saveSettings(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await updateBenchmark(viewer, key("slug"), fields, key("stamp"));
    return { message: "Saved." };
  });
}

export async function saveVisibility(form: FormData) {
  return act(form, ({ viewer, fields, key }) => setVisibility(viewer, key("slug"), fields));
}

export async function scoreVersionAgain(form: FormData) {
  return act(form, ({ viewer, key }) => retryVersion(viewer, key("slug")));
}

export async function saveJudge(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await setJudge(viewer, key("slug"), fields, key("stamp"));
    return { redirect: `/benchmarks/${key("slug")}/about` };
  });
}

export async function removeBenchmark(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await deleteBenchmark(viewer, key("slug"), fields);
    return { redirect: viewer.account!.isAdmin ? "/" : "/test" };
  });
}
