import { Checkbox, Field } from "@/components/ui/field";
import { KIND_NAMES, KINDS } from "@/lib/leaderboard/rankings/kinds";
import type { Submission } from "@/lib/store/generated/client";

const CATEGORIES = KIND_NAMES.filter((kind) => kind !== "other").map((kind) => KINDS[kind].label);

export type Details = Partial<
  Pick<
    Submission,
    | "system"
    | "organisation"
    | "category"
    | "link"
    | "notes"
    | "label"
    | "commit"
    | "repeatGroup"
    | "totalCost"
    | "sharesAnswers"
  >
>;

export function DetailsFields({
  values,
  asksCost = true,
}: {
  /** The submit page asks for the cost beside its warning, and only if it is needed. */
  asksCost?: boolean;
  values?: Details;
}) {
  const { commit, repeatGroup, organisation, category, link, notes, totalCost } = values ?? {};
  const hasMore = [commit, repeatGroup, organisation, category, link, notes, totalCost].some(
    Boolean,
  );
  return (
    <div className="space-y-3">
      <div className="grid gap-3 sm:grid-cols-2">
        <Field
          label="System name"
          name="system"
          required
          maxLength={100}
          defaultValue={values?.system}
          hint="A newer run under the same name replaces it on the board."
        />
        <Field
          label="Label"
          name="label"
          maxLength={60}
          defaultValue={values?.label}
          hint="Tells this run from the system's others, such as “new prompt”."
        />
      </div>
      <details open={hasMore} className="space-y-3">
        <summary className="link py-1">More details (optional)</summary>
        <div className="grid gap-3 sm:grid-cols-2">
          <Field label="Commit" name="commit" maxLength={64} defaultValue={values?.commit} />
          <Field
            label="Repeat group"
            name="repeatGroup"
            maxLength={60}
            defaultValue={values?.repeatGroup}
            hint="Give repeats of one configuration the same name, and clear it when the configuration changes. Repeats are published and deleted together, and ranked by their mean."
          />
          <Field
            label="Organisation"
            name="organisation"
            maxLength={100}
            defaultValue={values?.organisation}
          />
          <Field
            label="Category"
            name="category"
            list="categories"
            maxLength={50}
            defaultValue={values?.category}
          />
          <Field
            label="Link"
            name="link"
            type="url"
            placeholder="https://"
            maxLength={500}
            defaultValue={values?.link}
          />
          {asksCost && (
            <Field
              label="Total cost, $"
              name="totalCost"
              type="number"
              min={0}
              step="any"
              defaultValue={values?.totalCost ?? ""}
              hint="Used only if under 90% of the documents state a cost."
            />
          )}
        </div>
        <datalist id="categories">
          {CATEGORIES.map((category) => (
            <option key={category} value={category} />
          ))}
        </datalist>
        <Field
          label="Notes"
          name="notes"
          multiline
          rows={2}
          maxLength={4000}
          defaultValue={values?.notes}
        />
      </details>
      <Checkbox
        label="Reviewers may use this run to find faults in the ground truth, even while it is private."
        name="sharesAnswers"
        defaultChecked={values?.sharesAnswers}
      />
    </div>
  );
}
