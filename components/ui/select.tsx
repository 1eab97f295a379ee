import { useId, type ComponentProps } from "react";

export function Select({
  label,
  hint,
  ...props
}: { label: string; hint?: string } & ComponentProps<"select">) {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="text-[13px] font-medium">
        {label}
      </label>
      <select
        id={id}
        aria-describedby={hint && `${id}-hint`}
        {...props}
        className="input w-80 max-w-full"
      />
      {hint && (
        <span id={`${id}-hint`} className="text-xs text-soft">
          {hint}
        </span>
      )}
    </div>
  );
}
