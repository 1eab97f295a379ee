/** A record's values, each after its name. */
export function RecordValues({ values }: { values: [path: string, text: string][] }) {
  return (
    <ul className="flex flex-wrap gap-x-3 gap-y-0.5">
      {values.map(([path, text], at) => (
        <li key={at}>
          <span className="text-soft">{path}</span> <code>{text}</code>
        </li>
      ))}
    </ul>
  );
}
