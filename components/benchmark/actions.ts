"use server";

import { act } from "@/components/ui/act";
import { deleteBenchmark, setJudge, updateBenchmark } from "@/lib/benchmarks/manage";

export async function saveSettings(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await updateBenchmark(viewer, key("slug"), fields);
    return { message: "Saved." };
  });
}

export async function saveJudge(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await setJudge(viewer, key("slug"), fields);
    return { redirect: `/benchmarks/${key("slug")}/about` };
  });
}

export async function removeBenchmark(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await deleteBenchmark(viewer, key("slug"), fields);
    return { redirect: "/" };
  });
}
