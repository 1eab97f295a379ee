import { useId, type ComponentProps } from "react";

interface Labelled {
  label: string;
  hint?: string;
}

export function Field({
  label,
  hint,
  multiline,
  ...props
}: Labelled & { multiline?: boolean } & ComponentProps<"input"> & ComponentProps<"textarea">) {
  const id = useId();
  const Control = multiline ? "textarea" : "input";
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="text-[13px] font-medium">
        {label}
      </label>
      <Control
        id={id}
        aria-describedby={hint && `${id}-hint`}
        {...props}
        className={`input ${props.className ?? ""}`}
      />
      {hint && (
        <span id={`${id}-hint`} className="text-xs text-soft">
          {hint}
        </span>
      )}
    </div>
  );
}

export function Checkbox({ label, ...props }: Labelled & ComponentProps<"input">) {
  return (
    <label className="flex items-start gap-2">
      <input type="checkbox" {...props} className="mt-0.5 shrink-0" />
      {label}
    </label>
  );
}
