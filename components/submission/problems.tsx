import { withoutFlags } from "@/components/reading/without-flags";
import type { Problem } from "@/lib/formats/predictions/types";

/** Every problem, under its file. */
export function Problems({ problems }: { problems: Problem[] }) {
  const files = [...new Set(problems.map(({ file }) => file))];
  return (
    <ul
      tabIndex={0}
      aria-label="Problems"
      className="max-h-72 space-y-1.5 overflow-y-auto text-[13px] wrap-anywhere"
    >
      {files.map((file) => (
        <li key={file}>
          {file && <code className="font-semibold">{file}</code>}
          {problems.flatMap((problem, at) =>
            problem.file === file ? <p key={at}>{withoutFlags(problem.message)}</p> : [],
          )}
        </li>
      ))}
    </ul>
  );
}
