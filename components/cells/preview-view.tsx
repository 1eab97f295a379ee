"use client";

import { RotateCw } from "lucide-react";
import { memo, useEffect, useRef, useState, type ReactNode } from "react";
import { withQuery, type Changes } from "@/components/ui/url";
import type { Preview } from "@/lib/benchmarks/tasks/preview";
import { plural } from "@/lib/display";
import type { Block } from "@/lib/formats/convert/blocks";
import { DownloadLink, IconButton, PageChoice } from "./file-controls";
import type { SoughtValue } from "./found-values";
import { FRAME, PageFrame, ZoomChoice, type ViewProps } from "./page-frame";
import { patternsForQuery } from "./text-search";
import { useJson } from "./use-json";

const MAX_MARKS = 500;

interface Props extends ViewProps {
  preview: { path: string; query: Changes };
  values?: SoughtValue[];
}

function Waiting({ error, url }: { error: string | undefined; url: string }) {
  return (
    <p role="status" className={`${FRAME} p-6 text-center text-soft`}>
      {error ? (
        <>
          {error} <a href={url}>Download the document</a> to read it.
        </>
      ) : (
        "Loading the document…"
      )}
    </p>
  );
}

/** A picture that no browser draws, such as a TIFF, a page at a time. */
export function PicturePreview({ preview, url, page, onPage, boxes, onDraw, legend }: Props) {
  const [turns, setTurns] = useState(0);
  const address = withQuery(preview.path, preview.query, { page, turns });
  const { value, error } = useJson<Preview>(address);
  // Boxes are fractions of the page as it is stored.
  const marks = turns ? { boxes: [] } : { boxes, onDraw };
  const [zoom, setZoom] = useState(1);
  const [loaded, setLoaded] = useState<number>();
  const picture = value?.picture;
  return (
    <div className="space-y-1.5">
      <div className="flex flex-wrap items-center gap-1.5 text-xs">
        <ZoomChoice zoom={zoom} onZoom={setZoom} />
        <DownloadLink url={url} what="document" />
        <IconButton
          icon={RotateCw}
          aria-label="Rotate"
          title="Rotate"
          onClick={() => setTurns((turns + 1) % 4)}
        />
        {picture && picture.pages > 1 && (
          <PageChoice page={page} pages={picture.pages} onPage={onPage} />
        )}
      </div>
      {picture ? (
        <PageFrame label="The document" shown={loaded} zoom={zoom} {...marks}>
          <img
            src={picture.url}
            alt={`Page ${page}`}
            onLoad={() => setLoaded(page)}
            className="block w-full"
          />
        </PageFrame>
      ) : (
        <Waiting error={error} url={url} />
      )}
      <div className="flex flex-wrap gap-x-3 gap-y-1 text-xs text-soft">{legend}</div>
    </div>
  );
}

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

/** Text, a sheet or a Word file as plain text and tables, with the chosen value marked in it. */
export function TextPreview({ preview, url, values = [] }: Props) {
  const { value, error } = useJson<Preview>(withQuery(preview.path, preview.query));
  const [query, setQuery] = useState("");
  const [step, setStep] = useState({ source: "", by: 0 });
  const frame = useRef<HTMLDivElement>(null);
  const texts = value?.blocks.flatMap(textsOf) ?? [];
  const sought = query.trim() ? [{ label: "That", patterns: patternsForQuery(query) }] : values;
  const isPrinted = (pattern: RegExp) => texts.some((text) => text.search(pattern) >= 0);
  const found = sought.find(({ patterns }) => patterns.some(isPrinted));
  const pattern = found?.patterns.find(isPrinted);
  const source = pattern?.source ?? "";
  const hits = pattern
    ? texts.reduce((sum, text) => sum + (text.match(pattern)?.length ?? 0), 0)
    : 0;
  const current = step.source === source ? step.by : 0;
  const next = () => setStep({ source, by: current + 1 });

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
        <input
          type="search"
          aria-label="Search the document"
          placeholder="Search the document"
          maxLength={200}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          onKeyDown={({ key }) => key === "Enter" && next()}
          className="input min-h-7 w-0 grow py-0"
        />
      </div>
      <p role="status" className="h-5 truncate text-soft">
        {found && `${found.label} is printed ${hits > 1 ? plural(hits, "time") : "once"}. `}
        {value && !found && sought.length > 0 && `${sought[0]!.label} was not found in the text.`}
        {hits > 1 && (
          <button type="button" className="link" onClick={next}>
            Show the next
          </button>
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
