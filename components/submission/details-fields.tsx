import { AmountField, Checkbox, Field } from "@/components/ui/field";
import type { Submission } from "@/lib/store/generated/client";
import { CategoryField, LinkField, OrganisationField } from "../system/fields";

type Stated = "system" | "organisation" | "category" | "link" | "notes" | "label" | "commit";
export type Details = Partial<
  Pick<Submission, Stated | "repeatGroup" | "totalCost" | "sharesAnswers">
>;

interface Props {
  values?: Details;
  /** The submit page asks for the cost beside its warning, and only if it is needed. */
  asksCost?: boolean;
}

export function DetailsFields({ values, asksCost = true }: Props) {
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
          <OrganisationField value={organisation} />
          <CategoryField label="Category" name="category" defaultValue={category} />
          <LinkField label="Link" defaultValue={link} />
          {asksCost && (
            <AmountField
              label="Total cost, $"
              name="totalCost"

              defaultValue={values?.totalCost ?? ""}
              hint="Used only if under 90% of the documents state a cost."
            />
          )}
        </div>
        <Field
          label="Notes"
          name="notes"
          multiline
          rows={2}
          maxLength={4000}
          defaultValue={notes}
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
