import type { ActionResult } from "@/components/ui/action-form";
import { hashSecret } from "@/lib/accounts/secrets";
import { currentViewer } from "@/lib/accounts/session";
import type { Viewer } from "@/lib/accounts/viewer";
import { toStorable } from "@/lib/formats/parsing/text";
import { fieldsOf } from "@/lib/input";
import { explain } from "@/lib/runtime/outage-status";
import { SESSION_ENDED } from "./session-ended";

interface Call {
  viewer: Viewer;
  fields: Record<string, unknown>;
  /** A field that names something, such as an id or a slug. */
  key(name: string): string;
}

type Run = (call: Call) => Promise<ActionResult | void>;

/**
 * Runs a server action that visitors may use too. Next hides the text of a thrown error, so one that
 * is meant for the user is returned.
 */
export async function actForAnyone(form: FormData, run: Run): Promise<ActionResult> {
  try {
    const key = (name: string) => toStorable(String(form.get(name) ?? ""));
    return (await run({ viewer: await currentViewer(), fields: fieldsOf(form), key })) ?? {};
  } catch (error) {
    const explained = explain(error);
    if (explained) return { error: explained.message };
    throw error;
  }
}

/** Its form is shown only to those who are signed in, so a caller with no account was signed out. */
export const act = (form: FormData, run: Run) =>
  actForAnyone(form, async (call) => (call.viewer.account ? run(call) : { error: SESSION_ENDED }));

/** A token, or a link that holds one, with the hash by which its form knows that it still works. */
export function offer(message: string, secret: string): ActionResult {
  const token = URL.canParse(secret) ? new URL(secret).searchParams.get("token")! : secret;
  return { message, secret, hash: hashSecret(token) };
}
