import { AmountField, Checkbox, Field } from "@/components/ui/field";
import { plural } from "@/lib/display";
import type { Quoted } from "@/lib/paid-runs/quote";
import type { NumberName, Payee, Row } from "./draft";
import { pricesText, readPrices } from "./words";

interface Props {
  row: Row;
  payee: Payee;
  quote: Quoted | undefined;
  onChange(changes: Partial<Row>): void;
}

export function SystemSettings({ row, payee, quote, onChange }: Props) {
  const { usdPerPage, usdPerMillionTokens: tokens } = readPrices(quote?.prices);
  const isModel = payee.kind === "model";
  const number = (name: NumberName, label: string, listed?: number) => (
    <AmountField
      label={label}

      placeholder={listed?.toString()}
      value={row.numbers[name] ?? ""}
      onText={(text) => onChange({ numbers: { ...row.numbers, [name]: text } })}
    />
  );
  const option = (name: keyof Row, label: string) => (
    <Checkbox
      label={label}
      checked={!!row[name]}
      onTick={(ticked) => onChange({ [name]: ticked })}
    />
  );
  return (
    <div className="space-y-3 rounded-control bg-wash p-3">
      <div className="grid gap-3 sm:grid-cols-2">
        <Field
          label="Name in the ranking"
          maxLength={100}
          value={row.system}
          onText={(text) => onChange({ system: text })}
        />
        {isModel ? (
          <>
            {number("temperature", "Temperature (optional)")}
            {number("inputPrice", "Dollars a million input tokens", tokens?.input)}
            {number("outputPrice", "Dollars a million output tokens", tokens?.output)}
          </>
        ) : (
          number("pagePrice", "Dollars a page", usdPerPage)
        )}
      </div>
      {quote?.prices && (
        <p className="aside">
          The bill and the cap go by {pricesText(quote.prices)}. Type a price if you pay another.
        </p>
      )}
      <div className="space-y-1.5">
        {payee.gives.includes("confidence") &&
          option("confidence", "Ask how sure it is of each value")}
        {payee.gives.includes("citations") && option("citations", "Ask where it found each value")}
        {isModel && option("structured", "Use the model’s structured output")}
        {(row.afresh || !!quote?.answered) &&
          option("afresh", "Buy every answer again, even those that it has given")}
      </div>
      {!!quote?.notes.length && (
        <ul aria-label={`What is changed for ${row.system}`} className="aside space-y-0.5">
          {quote.notes.map(({ text, documents }, at) => (
            <li key={at} className="wrap-anywhere">
              {text} ({plural(documents, "document")}).
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
