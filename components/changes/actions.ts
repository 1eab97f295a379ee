"use server";

import { act } from "@/components/ui/act";
import { withQuery } from "@/components/ui/url";
import { acceptChange, discardChange, replanChange } from "@/lib/changes/propose";
import * as requests from "@/lib/changes/requests";
import { requireJson } from "@/lib/formats/parsing/json-text";

const sent = (form: FormData) => requireJson(String(form.get("json")), "The request");

const planAt = (id: string) => ({ redirect: `/changes/${id}` });

/** The plan is shown beside the form that it came from, which keeps what was typed. */
const planBeside = (slug: string, page: string, query: Record<string, string>) => ({
  redirect: withQuery(`/benchmarks/${slug}/${page}`, query),
});

export async function accept(form: FormData) {
  return act(form, ({ viewer, fields, key }) =>
    acceptChange(viewer, key("id"), key("shown"), fields),
  );
}

export async function discard(form: FormData) {
  return act(form, ({ viewer, key }) => discardChange(viewer, key("id")));
}

export async function planAgain(form: FormData) {
  return act(form, ({ viewer, key }) =>
    replanChange(viewer, key("id"), form.has("json") ? sent(form) : {}),
  );
}

export async function planRules(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    const change = await requests.changeRules(viewer, key("slug"), sent(form));
    return planBeside(key("slug"), "rules", { change });
  });
}

export async function startEmpty(form: FormData) {
  return act(form, async ({ viewer, fields }) =>
    planAt((await requests.createEmptyBenchmark(viewer, fields)).id),
  );
}

export async function planSorting(form: FormData) {
  return act(form, async ({ viewer, fields, key }) =>
    planAt(
      await requests.sortDocuments(
        viewer,
        key("slug"),
        form.getAll("document").map(String),
        fields,
      ),
    ),
  );
}

export async function planValues(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    const change = await requests.correctValues(viewer, key("slug"), sent(form));
    return planBeside(key("slug"), "truth/values", { id: key("document"), change });
  });
}

export async function planDecisions(form: FormData) {
  return act(form, async ({ viewer, key }) =>
    planAt(await requests.takeDecisions(viewer, key("slug"))),
  );
}

export async function planRemoval(form: FormData) {
  return act(form, async ({ viewer, key }) =>
    planAt(
      await requests.removeDocuments(viewer, key("slug"), form.getAll("document").map(String)),
    ),
  );
}

export async function planListing(form: FormData) {
  return act(form, async ({ viewer, fields, key }) =>
    planAt(await requests.listCopy(viewer, key("slug"), fields)),
  );
}
