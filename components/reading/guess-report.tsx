import { Fragment } from "react";
import type { Fact } from "@/lib/formats/guess/describe";
import type { Sample } from "@/lib/formats/guess/samples";

function WithCode({ text }: { text: string }) {
  return text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));
}

function SampleValues({ id, file, values }: Sample) {
  return (
    <table className="w-full table-fixed text-left text-[13px] wrap-anywhere">
      <caption className="pb-1 text-left text-xs text-soft">
        Some values of {id}, as they were read
        {file !== id && (
          <>
            {" "}
            from <code>{file}</code>
          </>
        )}
      </caption>
      <thead className="sr-only">
        <tr>
          <th scope="col">Field</th>
          <th scope="col">Value</th>
        </tr>
      </thead>
      <tbody className="divide-y divide-rule border-y border-rule">
        {values.map(({ field, value, readAs }, at) => (
          <tr key={at} className="align-baseline">
            <th scope="row" className="py-1 pr-3 font-normal text-soft">
              <code>{field}</code>
            </th>
            <td className="py-1">
              {value}
              {readAs && <b className="block font-medium">read as {readAs}</b>}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** How files were read: what was decided and passed over, and a few values beside their fields. */
export function GuessReport({ facts, sample }: { facts: Fact[]; sample: Sample | null }) {
  return (
    <>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1">
        {facts.map(([label, text]) => (
          <Fragment key={label}>
            <dt className="text-soft">{label}</dt>
            <dd className="min-w-0 wrap-anywhere">
              <WithCode text={text} />
            </dd>
          </Fragment>
        ))}
      </dl>
      {sample && <SampleValues {...sample} />}
    </>
  );
}
