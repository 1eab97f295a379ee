"use client";

import { memo, useEffect, useRef, useState, type ReactNode } from "react";
import { withQuery } from "@/components/ui/url";
import type { Preview } from "@/lib/benchmarks/tasks/preview";
import { plural } from "@/lib/display";
import type { Block } from "@/lib/formats/convert/blocks";
import { DownloadLink, SearchField } from "./file-controls";
import { FRAME } from "./page-frame";
import { Waiting, type PreviewProps } from "./preview";
import { patternsForQuery } from "./text-search";
import { useJson } from "./use-json";

const MAX_MARKS = 500;

const textsOf = (block: Block) => (block.type === "table" ? block.rows.flat() : [block.text]);

function marked(text: string, pattern: RegExp | undefined): ReactNode {
  if (!pattern) return text;
  const parts: ReactNode[] = [];
  let from = 0;
  for (const { index, 0: match } of text.matchAll(pattern)) {
    parts.push(text.slice(from, index), <mark key={index}>{match}</mark>);
    from = index + match.length;
    if (parts.length > 2 * MAX_MARKS) break;
  }
  return from ? [...parts, text.slice(from)] : text;
}

/** The search is given as text, so that the many blocks are drawn again only when it changes. */
const Blocks = memo(function Blocks({ blocks, source }: { blocks: Block[]; source: string }) {
  const pattern = source ? new RegExp(source, "giu") : undefined;
  return blocks.map((block, at) => {
    if (block.type !== "table") {
      const styles = {
        heading: "font-semibold",
        paragraph: "",
        verbatim: "font-mono whitespace-pre",
      };
      return (
        <p key={at} dir="auto" className={styles[block.type]}>
          {marked(block.text, pattern)}
        </p>
      );
    }
    return (
      <table
        key={at}
        className="[&_td]:border [&_td]:border-rule [&_td]:px-1.5 [&_td]:py-0.5 [&_td]:align-top"
      >
        <tbody>
          {block.rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td
                  key={column}
                  dir="auto"
                  className={cell.length > 40 ? "min-w-56" : "whitespace-nowrap"}
                >
                  {marked(cell, pattern)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    );
  });
});

function TimesPrinted({ label, hits, onNext }: { label: string; hits: number; onNext(): void }) {
  if (!hits) return `${label} was not found in the text.`;
  if (hits === 1) return `${label} is printed once.`;
  return (
    <>
      {label} is printed {plural(hits, "time")}.{" "}
      <button type="button" className="link" onClick={onNext}>
        Show the next
      </button>
    </>
  );
}

/** Text, a sheet or a Word file as plain text and tables, with the chosen value marked in it. */
export function TextPreview({ preview, url, values = [] }: PreviewProps) {
  const { value, error } = useJson<Preview>(withQuery(preview.path, preview.query));
  const [query, setQuery] = useState("");
  const [step, setStep] = useState({ source: "", to: 0 });
  const frame = useRef<HTMLDivElement>(null);
  const texts = value?.blocks.flatMap(textsOf) ?? [];
  const isTyped = query.trim() !== "";
  const sought = isTyped ? [{ label: "", patterns: patternsForQuery(query) }] : values;
  const isPrinted = (pattern: RegExp) => texts.some((text) => text.search(pattern) >= 0);
  const found = sought.find(({ patterns }) => patterns.some(isPrinted));
  const pattern = found?.patterns.find(isPrinted);
  const source = pattern?.source ?? "";
  const hits = pattern
    ? texts.reduce((sum, text) => sum + (text.match(pattern)?.length ?? 0), 0)
    : 0;
  const current = step.source === source ? step.to : 0;
  const move = (by: number) => hits && setStep({ source, to: (current + by + hits) % hits });

  useEffect(() => {
    const marks = frame.current?.querySelectorAll("mark");
    const mark = marks?.[current % marks.length];
    if (!mark) return;
    const outer = frame.current!.getBoundingClientRect();
    const { top, left, right } = mark.getBoundingClientRect();
    frame.current!.scrollBy(
      left < outer.left || right > outer.right ? left - outer.left - outer.width / 3 : 0,
      top - outer.top - outer.height / 3,
    );
    mark.classList.add("outline-2");
    return () => mark.classList.remove("outline-2");
  }, [source, current]);

  return (
    <div className="space-y-1.5 text-xs">
      <div className="flex items-center gap-1.5">
        <DownloadLink url={url} what="document" />
        <SearchField
          label="Search the document"
          query={query}
          onQuery={setQuery}
          hits={value && (isTyped ? hits : 0)}
          current={current}
          onStep={move}
        />
      </div>
      <p role="status" className="h-5 truncate text-soft">
        {value && !isTyped && values.length > 0 && (
          <TimesPrinted label={(found ?? values[0]!).label} hits={hits} onNext={() => move(1)} />
        )}
      </p>
      {value ? (
        <div
          ref={frame}
          role="group"
          aria-label="The document"
          tabIndex={0}
          className={`${FRAME} space-y-2 !bg-paper p-3`}
        >
          <Blocks blocks={value.blocks} source={source} />
          {!value.blocks.length && <p>This document has no text.</p>}
        </div>
      ) : (
        <Waiting error={error} url={url} />
      )}
      <p className="text-soft">
        {value?.isCut
          ? "Only its start is shown. Download it for the rest."
          : "Only its text and tables are shown."}
      </p>
    </div>
  );
}
