import type { ActionResult } from "@/components/ui/action-form";
import { hashSecret } from "@/lib/accounts/secrets";
import { currentViewer } from "@/lib/accounts/session";
import type { Viewer } from "@/lib/accounts/viewer";
import { requireJson } from "@/lib/formats/parsing/json-text";
import { toStorable } from "@/lib/formats/parsing/text";
import { fieldsOf } from "@/lib/input";
import type { Json } from "@/lib/json/value";
import { explainOrThrow } from "@/lib/runtime/outage-status";
import { SESSION_ENDED } from "./session-ended";

interface Call {
  viewer: Viewer;
  form: FormData;
  fields: Record<string, unknown>;
  /** A field that names something, such as an id or a slug. */
  key(name: string): string;
  /** The field `json`, for what is too deep for a form's fields. */
  json(): Json;
}

type Run = (call: Call) => Promise<ActionResult | void>;

/**
 * A server action that visitors may use too. Next hides the text of a thrown error, so one that is
 * meant for the user is returned.
 */
export function actionForAnyone(run: Run) {
  return async (form: FormData): Promise<ActionResult> => {
    try {
      const key = (name: string) => toStorable(String(form.get(name) ?? ""));
      const json = () => requireJson(String(form.get("json")), "The request");
      const viewer = await currentViewer();
      return (await run({ viewer, form, fields: fieldsOf(form), key, json })) ?? {};
    } catch (error) {
      return { error: explainOrThrow(error).message };
    }
  };
}

/** Its form is shown only to those who are signed in, so a caller with no account was signed out. */
export const action = (run: Run) =>
  actionForAnyone(async (call) => (call.viewer.account ? run(call) : { error: SESSION_ENDED }));

/** A token, or a link that holds one, with the hash by which its form knows that it still works. */
export function offer(message: string, secret: string): ActionResult {
  const token = URL.canParse(secret) ? new URL(secret).searchParams.get("token")! : secret;
  return { message, secret, hash: hashSecret(token) };
}
