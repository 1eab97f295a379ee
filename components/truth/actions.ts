"use server";

import { act } from "@/components/ui/act";
import { compareSystems } from "@/lib/changes/requests";
import { requireJson } from "@/lib/formats/json-text";
import { decide } from "@/lib/truth/decide";

export async function lookForFaults(form: FormData) {
  return act(form, async ({ viewer, key }) => void (await compareSystems(viewer, key("slug"))));
}

export async function draftTruth(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    await compareSystems(viewer, key("slug"), { drafts: true });
    return { redirect: `/benchmarks/${key("slug")}/truth` };
  });
}

/** Also gives the keys of the cells that were decided, by which that can be undone. */
export async function answerQuestion(form: FormData) {
  let keys: string[] = [];
  const { error } = await act(form, async ({ viewer, key }) => {
    keys = await decide(viewer, key("slug"), requireJson(String(form.get("json")), "The request"));
  });
  return { error, keys };
}
