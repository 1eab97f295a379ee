import type { ActionResult } from "@/components/ui/action-form";
import { currentViewer } from "@/lib/accounts/session";
import type { Viewer } from "@/lib/accounts/viewer";
import { toStorable } from "@/lib/formats/text";
import { fieldsOf } from "@/lib/input";
import { explain } from "@/lib/outage-status";

interface Call {
  viewer: Viewer;
  fields: Record<string, unknown>;
  /** A field that names something, such as an id or a slug. */
  key(name: string): string;
}

/**
 * Runs a server action. Next hides the text of a thrown error, so one that is meant for the user is
 * returned.
 */
export async function act(
  form: FormData,
  run: (call: Call) => Promise<ActionResult | void>,
): Promise<ActionResult> {
  try {
    const key = (name: string) => toStorable(String(form.get(name) ?? ""));
    return (await run({ viewer: await currentViewer(), fields: fieldsOf(form), key })) ?? {};
  } catch (error) {
    const explained = explain(error);
    if (explained) return { error: explained.message };
    throw error;
  }
}
