import { planValues } from "@/components/changes/actions";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import { plural } from "@/lib/display";
import type { Corrections } from "./use-corrections";

/** How much has been typed, and the way on to the plan that saves it. */
export function UnsavedCorrections({ corrections }: { corrections: Corrections }) {
  const { slug, document, kept, keep, all, size } = corrections;
  async function propose(form: FormData): Promise<ActionResult> {
    form.set("json", JSON.stringify(all));
    const result = await planValues(form);
    const planned = new URLSearchParams(result.redirect?.split("?")[1]).get("change");
    if (planned) keep({ ...kept, planned });
    return result;
  }
  if (!size) return null;
  return (
    <div className="flex flex-wrap items-center justify-between gap-2">
      <p className="text-soft">
        {plural(size, "correction")} in {plural(all.length, "document")}, not saved yet.{" "}
        <button
          type="button"
          className="link underline"
          onClick={() => window.confirm("Drop all that you have typed?") && keep(undefined)}
        >
          Drop them
        </button>
      </p>
      <ActionForm
        primary
        action={propose}
        fields={{ slug, document }}
        submit="Show what would change"
      />
    </div>
  );
}
