import { Fragment } from "react";

/** A record's values, each after its name. */
export function RecordValues({ values }: { values: [path: string, text: string][] }) {
  return (
    <dl className="grid grid-cols-[fit-content(45%)_1fr] gap-x-3 text-[13px]">
      {values.map(([path, text], at) => (
        <Fragment key={at}>
          <dt className="text-soft">{path}</dt>
          <dd>
            <code>{text}</code>
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
