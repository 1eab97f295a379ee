"use server";

import { act } from "@/components/ui/act";
import { requireJson } from "@/lib/formats/json-text";
import { startAgreement } from "@/lib/review/agreement";
import { decide } from "@/lib/review/decide";
import { reviseGold } from "@/lib/review/revise";

export async function runAgreement(form: FormData) {
  return act(form, async ({ viewer, key }) => void (await startAgreement(viewer, key("slug"))));
}

export async function recordDecision(form: FormData) {
  return act(form, ({ viewer, key }) =>
    decide(viewer, key("slug"), requireJson(key("decision"), "The decision")),
  );
}

export async function makeVersion(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    await reviseGold(viewer, key("slug"), key("previewed"));
    return { redirect: `/benchmarks/${key("slug")}/about` };
  });
}
