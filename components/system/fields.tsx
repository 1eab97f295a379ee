import { Field, type FieldProps, type Option, Select } from "@/components/ui/field";
import { KIND_NAMES, KINDS } from "@/lib/leaderboard/rankings/kinds";

const CATEGORIES = KIND_NAMES.filter((kind) => kind !== "other").map((kind) => KINDS[kind].label);

export const CategoryField = (props: FieldProps) => (
  <Field maxLength={50} suggestions={CATEGORIES} {...props} />
);

export const OrganisationField = ({ value }: { value?: string }) => (
  <Field label="Organisation" name="organisation" maxLength={100} defaultValue={value} />
);

export const LinkField = (props: FieldProps) => (
  <Field name="link" type="url" placeholder="https://" maxLength={500} {...props} />
);

const WEIGHTS: Option[] = [
  ["", "Not stated"],
  ["true", "Yes"],
  ["false", "No"],
];

export const WeightsField = ({ value }: { value: boolean | null }) => (
  <Select
    label="Open weights"
    name="openWeights"
    defaultValue={`${value ?? ""}`}
    options={WEIGHTS}
  />
);
