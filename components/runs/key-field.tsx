import { Check } from "lucide-react";
import { useState } from "react";
import { Checkbox } from "@/components/ui/field";
import type { Payee, TypedKey } from "./draft";

interface Props {
  payee: Payee;
  typed: TypedKey | undefined;
  /** The provider did not accept the key that was last sent. */
  isRefused: boolean;
  onChange(typed: TypedKey): void;
}

export const keyFieldId = ({ id }: Payee) => `key-for-${id}`;

export function KeyField({
  payee,
  typed = { key: "", saveKey: false },
  isRefused,
  onChange,
}: Props) {
  const { name, savedEnding, hasSiteKey } = payee;
  const [wantsOther, setWantsOther] = useState(false);
  if ((savedEnding !== null || hasSiteKey) && !wantsOther && !isRefused && !typed.key)
    return (
      <p className="flex flex-wrap items-center gap-x-1.5 text-soft">
        <Check aria-hidden className="size-4 text-good" />
        {savedEnding === null
          ? "The site’s key"
          : `Key saved${savedEnding && `, ends in ${savedEnding}`}`}
        <button
          type="button"
          className="link text-xs"
          aria-label={`Use another key for ${name}`}
          onClick={() => setWantsOther(true)}
        >
          Use another
        </button>
      </p>
    );
  return (
    <div className="space-y-1.5">
      <input
        id={keyFieldId(payee)}
        type="password"
        // Otherwise a browser may fill in this site's password, which would go to the provider.
        autoComplete="new-password"
        aria-label={`Key for ${name}`}
        placeholder={`Paste your ${name} key`}
        value={typed.key}
        onChange={({ target }) => onChange({ ...typed, key: target.value })}
        aria-invalid={isRefused}
        className="input w-full aria-invalid:border-bad"
      />
      {isRefused && (
        <p className="text-xs text-bad">{name} did not accept the last key. Paste it again.</p>
      )}
      {typed.key && (
        <div className="text-xs">
          <Checkbox
            label={`Save my ${name} key`}
            checked={typed.saveKey}
            onTick={(ticked) => onChange({ ...typed, saveKey: ticked })}
          />
        </div>
      )}
    </div>
  );
}
