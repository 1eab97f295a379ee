"use server";

import { action } from "@/components/ui/act";
import { cancelRun, discardRun, scoreAsItIs } from "@/lib/paid-runs/control";
import { forgetKey } from "@/lib/paid-runs/keys";
import { startRuns } from "@/lib/paid-runs/start";

export const start = action(async ({ viewer, json }) => {
  const { started } = await startRuns(viewer, json());
  return started.length ? {} : { error: "These systems have answered every document already." };
});

export const cancel = action(async ({ viewer, key }) => {
  for (const id of key("id").split(",")) await cancelRun(viewer, id);
});

export const score = action(({ viewer, key }) => scoreAsItIs(viewer, key("id")));

export const discard = action(({ viewer, key }) => discardRun(viewer, key("id")));

export const removeKey = action(({ viewer, key }) => forgetKey(viewer, key("provider")));
