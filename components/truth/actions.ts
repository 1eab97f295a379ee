"use server";

import { act } from "@/components/ui/act";
import { proposeChange } from "@/lib/changes/propose";
import { compareSystems } from "@/lib/changes/requests";
import { requireJson } from "@/lib/formats/parsing/json-text";
import { decideAll, skipQuestion, type Saved } from "@/lib/truth/decide";

const sent = (form: FormData) => requireJson(String(form.get("json")), "The request");

export async function lookForFaults(form: FormData) {
  return act(form, async ({ viewer, key }) => void (await compareSystems(viewer, key("slug"))));
}

export async function draftTruth(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    await compareSystems(viewer, key("slug"), { drafts: true });
    return { redirect: `/benchmarks/${key("slug")}/truth` };
  });
}

/** Also gives the cells that were decided, by which that can be undone. */
export async function answerQuestion(form: FormData) {
  const saved: Saved[] = [];
  const { error } = await act(form, ({ viewer, key }) =>
    decideAll(viewer, key("slug"), sent(form), (each) => saved.push(each)),
  );
  return { error, saved };
}

export async function passOver(form: FormData) {
  return act(form, ({ viewer, key }) => skipQuestion(viewer, key("slug"), sent(form)));
}

/** The checking page waits for the new scores, and then leads on. */
export async function finishChecking(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    await proposeChange(viewer, key("slug"), { kind: "decisions" }, { automatic: true });
    return { redirect: `/benchmarks/${key("slug")}/truth?then=choose` };
  });
}
