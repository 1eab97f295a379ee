"use server";

import { act } from "@/components/ui/act";
import type { ActionResult } from "@/components/ui/action-form";
import { withQuery } from "@/components/ui/url";
import { readFieldsFile } from "@/lib/changes/fields";
import { changeFields } from "@/lib/changes/requests";
import type { FieldsInFile } from "@/lib/changes/tasks/fields-in-file";
import { requireJson } from "@/lib/formats/parsing/json-text";
import { valueAt } from "@/lib/json/path";

export async function planFields(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    const sent = requireJson(String(form.get("json")), "The request");
    const change = await changeFields(viewer, key("slug"), sent);
    const query = { set: String(valueAt(sent, ["set"])), view: key("view"), change };
    return { redirect: withQuery(`/benchmarks/${key("slug")}/rules`, query) };
  });
}

export async function readFile(form: FormData): Promise<ActionResult & { found?: FieldsInFile }> {
  let found: FieldsInFile | undefined;
  const result = await act(form, async ({ viewer, fields, key }) => {
    found = await readFieldsFile(viewer, key("slug"), fields);
  });
  return { ...result, found };
}
