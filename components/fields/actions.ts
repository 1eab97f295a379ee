"use server";

import { action } from "@/components/ui/act";
import type { ActionResult } from "@/components/ui/action-form";
import { withQuery } from "@/components/ui/url";
import { readFieldsFile } from "@/lib/changes/fields";
import { changeFields } from "@/lib/changes/requests";
import type { FieldsInFile } from "@/lib/changes/tasks/fields-in-file";
import { valueAt } from "@/lib/json/path";

export const planFields = action(async ({ viewer, key, json }) => {
  const sent = json();
  const change = await changeFields(viewer, key("slug"), sent);
  const query = { set: String(valueAt(sent, ["set"])), view: key("view"), change };
  return { redirect: withQuery(`/benchmarks/${key("slug")}/rules`, query) };
});

export async function readFile(form: FormData): Promise<ActionResult & { found?: FieldsInFile }> {
  let found: FieldsInFile | undefined;
  const read = action(async ({ viewer, fields, key }) => {
    found = await readFieldsFile(viewer, key("slug"), fields);
  });
  return { ...(await read(form)), found };
}
