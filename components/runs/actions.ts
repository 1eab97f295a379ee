"use server";

import { act } from "@/components/ui/act";
import { requireJson } from "@/lib/formats/parsing/json-text";
import { cancelRun, discardRun, scoreAsItIs } from "@/lib/paid-runs/control";
import { forgetKey } from "@/lib/paid-runs/keys";
import { startRuns } from "@/lib/paid-runs/start";

export async function start(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    const { started } = await startRuns(viewer, requireJson(key("json"), "The request"));
    return started.length ? {} : { error: "These systems have answered every document already." };
  });
}

export async function cancel(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    for (const id of key("id").split(",")) await cancelRun(viewer, id);
  });
}

export async function score(form: FormData) {
  return act(form, ({ viewer, key }) => scoreAsItIs(viewer, key("id")));
}

export async function discard(form: FormData) {
  return act(form, ({ viewer, key }) => discardRun(viewer, key("id")));
}

export async function removeKey(form: FormData) {
  return act(form, ({ viewer, key }) => forgetKey(viewer, key("provider")));
}
