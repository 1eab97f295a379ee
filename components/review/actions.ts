"use server";

import { act } from "@/app/_lib/act";
import { startAgreement } from "@/lib/benchmarks/agreement";
import { decide } from "@/lib/benchmarks/review";
import { reviseGold } from "@/lib/benchmarks/revise";
import { requireJson } from "@/lib/formats/json-text";

export async function runAgreement(form: FormData) {
  return act(form, async ({ viewer, key }) => void (await startAgreement(viewer, key("slug"))));
}

export async function recordDecision(form: FormData) {
  return act(form, ({ viewer, key }) => decide(viewer, key("slug"), requireJson(key("decision"), "The decision")));
}

export async function makeVersion(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    await reviseGold(viewer, key("slug"));
    return { redirect: `/benchmarks/${key("slug")}/about` };
  });
}
