"use server";

import { action } from "@/components/ui/act";
import { withQuery } from "@/components/ui/url";
import { acceptChange, discardChange, replanChange } from "@/lib/changes/propose";
import * as requests from "@/lib/changes/requests";
import { showPlan } from "./show-plan";

/** The plan is shown beside the form that it came from, which keeps what was typed. */
const planBeside = (slug: string, page: string, query: Record<string, string>) => ({
  redirect: withQuery(`/benchmarks/${slug}/${page}`, query),
});

export const accept = action(({ viewer, fields, key }) =>
  acceptChange(viewer, key("id"), key("shown"), fields),
);

/** `next` is where to go then, from a page that shows nothing but the change. */
export const discard = action(async ({ viewer, key }) => {
  await discardChange(viewer, key("id"));
  return { redirect: key("next") };
});

export const planAgain = action(({ viewer, key, form, json }) =>
  replanChange(viewer, key("id"), form.has("json") ? json() : {}),
);

export const planRules = action(async ({ viewer, key, json }) => {
  const change = await requests.changeRules(viewer, key("slug"), json());
  return planBeside(key("slug"), "rules", { change });
});

export const startEmpty = action(async ({ viewer, fields }) =>
  showPlan((await requests.createEmptyBenchmark(viewer, fields)).id),
);

export const planSorting = action(async ({ viewer, fields, key, form }) =>
  showPlan(
    await requests.sortDocuments(viewer, key("slug"), form.getAll("document").map(String), fields),
  ),
);

export const planValues = action(async ({ viewer, key, json }) => {
  const change = await requests.correctValues(viewer, key("slug"), json());
  return planBeside(key("slug"), "truth/values", { id: key("document"), change });
});

export const planDecisions = action(async ({ viewer, key }) =>
  showPlan(await requests.takeDecisions(viewer, key("slug"))),
);

export const planRemoval = action(async ({ viewer, key, form }) =>
  showPlan(
    await requests.removeDocuments(viewer, key("slug"), form.getAll("document").map(String)),
  ),
);

export const planListing = action(async ({ viewer, fields, key }) =>
  showPlan(await requests.listCopy(viewer, key("slug"), fields)),
);
