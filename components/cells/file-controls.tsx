import {
  ChevronDown,
  ChevronLeft,
  ChevronRight,
  ChevronUp,
  Download,
  type LucideIcon,
} from "lucide-react";
import { useState, type ComponentProps } from "react";
import { SearchInput } from "../ui/field";

export function IconButton({
  icon: Icon,
  ...props
}: { icon: LucideIcon } & ComponentProps<"button">) {
  return (
    <button type="button" className="button button-small px-1.5" {...props}>
      <Icon aria-hidden className="size-3.5" />
    </button>
  );
}

export function DownloadLink({ url, what }: { url: string; what: string }) {
  const label = `Download the ${what}`;
  return (
    <a href={url} download aria-label={label} title={label} className="button button-small px-1.5">
      <Download aria-hidden className="size-3.5" />
    </a>
  );
}

interface PageProps {
  page: number;
  /** Unknown while the file loads. */
  pages: number | undefined;
  onPage(page: number): void;
}

export function PageChoice({ page, pages, onPage }: PageProps) {
  // What is being typed may be no page yet, or nothing at all.
  const [typed, setTyped] = useState<string>();
  function type(text: string) {
    setTyped(text);
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= (pages ?? 1))
      onPage(Number(text));
  }
  return (
    <>
      <IconButton
        icon={ChevronLeft}
        aria-label="Previous page of the PDF"
        disabled={page <= 1}
        onClick={() => onPage(page - 1)}
      />
      <label className="whitespace-nowrap">
        <span className="sr-only">Page</span>
        <input
          inputMode="numeric"
          value={typed ?? page}
          onChange={({ target }) => type(target.value)}
          onBlur={() => setTyped(undefined)}
          className="input min-h-7 w-11 px-1 py-0 text-center"
        />{" "}
        of {pages ?? "…"}
      </label>
      <IconButton
        icon={ChevronRight}
        aria-label="Next page of the PDF"
        disabled={page >= (pages ?? 1)}
        onClick={() => onPage(page + 1)}
      />
    </>
  );
}

interface SearchProps {
  label: string;
  query: string;
  onQuery(query: string): void;
  /** Unknown while the search runs. */
  hits: number | undefined;
  /** The search stopped there, so there may be more. */
  isCut?: boolean;
  current: number;
  onStep(step: number): void;
}

export function SearchField({ label, query, onQuery, hits, isCut, current, onStep }: SearchProps) {
  const total = isCut ? `${hits}+` : hits;
  const outcome =
    hits === undefined ? "Searching…" : hits ? `${current + 1} of ${total}` : "No match";
  return (
    <span className="flex grow basis-44 items-center gap-1.5">
      <SearchInput
        label={label}
        maxLength={200}
        value={query}
        onChange={({ target }) => onQuery(target.value)}
        onKeyDown={({ key, shiftKey }) => key === "Enter" && onStep(shiftKey ? -1 : 1)}
        className="min-h-7 w-0 grow py-0"
      />
      <span aria-live="polite" className="whitespace-nowrap text-soft empty:hidden">
        {query.trim() ? outcome : null}
      </span>
      {!!hits && (
        <>
          <IconButton icon={ChevronUp} aria-label="Previous match" onClick={() => onStep(-1)} />
          <IconButton icon={ChevronDown} aria-label="Next match" onClick={() => onStep(1)} />
        </>
      )}
    </span>
  );
}
