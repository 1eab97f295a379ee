import { type ComponentProps, type ReactNode, useId } from "react";

interface Labelled {
  label: string;
  hint?: string;
}

/** A control below its label, and above its hint. */
function Control({ label, hint, children }: Labelled & { children(ids: object): ReactNode }) {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="text-[13px] font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <span id={`${id}-hint`} className="text-xs text-soft">
          {hint}
        </span>
      )}
    </div>
  );
}

/** A value and its label, or a value that is its own label. */
export type Option = string | [value: string, label: string];

export function Options({ options }: { options: Option[] }) {
  return options.map((option) => {
    const [value, label] = typeof option === "string" ? [option, option] : option;
    return (
      <option key={value} value={value}>
        {label}
      </option>
    );
  });
}

interface FieldOptions extends Labelled {
  multiline?: boolean;
  /** Offered while typing. Any other text may be given too. */
  suggestions?: string[];
  onText?(text: string): void;
}

export type FieldProps = FieldOptions & ComponentProps<"input"> & ComponentProps<"textarea">;

export function Field({ label, hint, multiline, suggestions, onText, ...props }: FieldProps) {
  const list = useId();
  const Input = multiline ? "textarea" : "input";
  const onChange = ({ target }: { target: { value: string } }) => onText!(target.value);
  return (
    <Control label={label} hint={hint}>
      {(ids) => (
        <>
          <Input
            {...ids}
            {...props}
            list={suggestions && list}
            onChange={onText && onChange}
            className={`input ${props.className ?? ""}`}
          />
          {suggestions && (
            <datalist id={list}>
              <Options options={suggestions} />
            </datalist>
          )}
        </>
      )}
    </Control>
  );
}

export const NameField = (props: FieldProps) => (
  <Field name="name" required maxLength={100} {...props} />
);

export const AmountField = (props: FieldProps) => (
  <Field type="number" min={0} step="any" {...props} />
);

type SelectProps = Labelled & { options: Option[] } & ComponentProps<"select">;

export function Select({ label, hint, options, className = "w-80", ...props }: SelectProps) {
  return (
    <Control label={label} hint={hint}>
      {(ids) => (
        <select {...ids} {...props} className={`input ${className}`}>
          <Options options={options} />
        </select>
      )}
    </Control>
  );
}

type CheckboxProps = { label: string; onTick?(ticked: boolean): void } & ComponentProps<"input">;

export function Checkbox({ label, onTick, ...props }: CheckboxProps) {
  return (
    <label className="flex items-start gap-2">
      <input
        type="checkbox"
        onChange={onTick && (({ target }) => onTick(target.checked))}
        {...props}
        className="mt-0.5 shrink-0"
      />
      {label}
    </label>
  );
}

export function SearchInput({ label, className, ...props }: Labelled & ComponentProps<"input">) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      {...props}
      className={`input ${className}`}
    />
  );
}
