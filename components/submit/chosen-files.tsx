import { count, plural } from "@/lib/display";
import type { Picked } from "./dropped-files";

const MAX_OPEN = 5;
const MAX_LISTED = 1000;

function sizeOf(bytes: number): string {
  return bytes < 1 << 20
    ? `${count(Math.ceil(bytes / 1024))} kB`
    : `${(bytes / (1 << 20)).toFixed(1)} MB`;
}

export function ChosenFiles({
  files,
  onChange,
}: {
  files: Picked[];
  onChange(files: Picked[]): void;
}) {
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  return (
    <div className="flex items-start gap-3">
      <details open={files.length <= MAX_OPEN} className="min-w-0 flex-1">
        <summary className="cursor-pointer">
          <b>{plural(files.length, "file")} chosen</b>, {sizeOf(total)}
        </summary>
        <ul
          aria-label="Chosen files"
          className="mt-2 max-h-56 divide-y divide-rule overflow-y-auto text-[13px]"
        >
          {files.slice(0, MAX_LISTED).map((picked) => (
            <li key={picked.name} className="flex items-center gap-3 py-1">
              <code className="min-w-0 flex-1 wrap-anywhere">{picked.name}</code>
              <span className="whitespace-nowrap text-soft">{sizeOf(picked.file.size)}</span>
              <button
                type="button"
                className="button button-small"
                aria-label={`Remove ${picked.name}`}
                onClick={() => onChange(files.filter((other) => other !== picked))}
              >
                Remove
              </button>
            </li>
          ))}
          {files.length > MAX_LISTED && (
            <li className="py-1 text-soft">and {count(files.length - MAX_LISTED)} more</li>
          )}
        </ul>
        <p className="mt-1 text-xs text-soft">
          Files that you choose now are added. A file or folder with the same name replaces the
          earlier one.
        </p>
      </details>
      <button type="button" className="button button-small" onClick={() => onChange([])}>
        Start again
      </button>
    </div>
  );
}
