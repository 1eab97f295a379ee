import { useId } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { KIND_NAMES, KINDS } from "@/lib/leaderboard/rankings/kinds";

export function KindField({ value }: { value: string }) {
  const list = useId();
  return (
    <>
      <Field label="Kind" name="kind" list={list} maxLength={50} defaultValue={value} />
      <datalist id={list}>
        {KIND_NAMES.filter((kind) => kind !== "other").map((kind) => (
          <option key={kind} value={KINDS[kind].label} />
        ))}
      </datalist>
    </>
  );
}

export function WeightsField({ value }: { value: boolean | null }) {
  return (
    <Select label="Open weights" name="openWeights" defaultValue={String(value ?? "")}>
      <option value="">Not stated</option>
      <option value="true">Yes</option>
      <option value="false">No</option>
    </Select>
  );
}
