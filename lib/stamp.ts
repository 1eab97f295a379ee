// A form carries a stamp of the values that it was opened with, so that it cannot overwrite a newer
// change.
import { digestOf } from "./digest";
import { UserError } from "./errors";

export const stampOf = (values: unknown[]) => digestOf([JSON.stringify(values)]).slice(0, 16);

/** `sent` is undefined for a request that is not a form's, and names only what it changes. */
export function checkStamp(sent: string | undefined, current: string): void {
  if (sent === undefined || sent === current) return;
  throw new UserError(
    "conflict",
    "This was changed after you opened the page, so nothing was saved. Reload the page to see the change, and then make yours.",
  );
}
