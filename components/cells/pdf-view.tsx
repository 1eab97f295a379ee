"use client";

import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { DownloadLink, PageChoice, SearchField } from "./file-controls";
import { FoundValues, type SoughtValue } from "./found-values";
import {
  FRAME,
  NotShown,
  PageFrame,
  ZoomChoice,
  type DrawnBox,
  type ViewProps,
} from "./page-frame";
import { PageCanvas, PageText } from "./pdf-page";
import { MAX_HITS, usePdfSearch, type Hit } from "./pdf-search";
import { patternsForQuery } from "./text-search";
import { usePdf } from "./use-pdf";

const NO_VALUES: SoughtValue[] = [];

interface Props extends ViewProps {
  /** It must stay the same array while it means the same. */
  values?: SoughtValue[];
  /** Told the page that best shows the values, once they are found. */
  onFound?(page: number): void;
}

/** The page of the value that is printed least often says most about where to look. */
function bestPage(hits: Hit[][]): number | undefined {
  const found = hits.filter((each) => each.length).sort((a, b) => a.length - b.length);
  const isShared = ({ page }: Hit) => found.every((each) => each.some((hit) => hit.page === page));
  return (found[0]?.find(isShared) ?? found[0]?.[0])?.page;
}

export function PdfView({
  url,
  page: asked,
  onPage,
  boxes,
  onDraw,
  legend,
  values = NO_VALUES,
  onFound,
}: Props) {
  const { pdf, failed } = usePdf(url);
  const [zoom, setZoom] = useState(1);
  const [query, setQuery] = useState("");
  const [current, setCurrent] = useState(0);
  const page = Math.min(Math.max(asked, 1), pdf?.numPages ?? asked);

  const sought = useMemo(() => values.map(({ patterns }) => patterns), [values]);
  const findings = usePdfSearch(pdf, sought);
  const showFindings = useEffectEvent((hits: Hit[][]) => {
    const best = bestPage(hits);
    if (best) onFound?.(best);
  });
  useEffect(() => findings && showFindings(findings.hits), [findings]);

  const typed = useMemo(() => [patternsForQuery(query)], [query]);
  const search = usePdfSearch(pdf, typed);
  const matches = search?.hits[0];
  const match = matches?.[current];
  const showMatch = useEffectEvent((hit: Hit) => onPage(hit.page));
  useEffect(() => {
    if (match) showMatch(match);
  }, [match]);

  if (failed) return <NotShown what="PDF" url={url} />;
  const drawn = (hits: Hit[] = [], kind: DrawnBox["kind"]) =>
    hits
      .filter((hit) => hit.page === page)
      .flatMap((hit) => hit.boxes.map((bbox) => ({ kind, bbox })));
  const marks = [
    ...(page === asked ? boxes : []),
    ...values.flatMap(({ kind }, at) => drawn(findings?.hits[at], kind)),
    ...drawn(
      matches?.filter((each) => each !== match),
      "match",
    ),
    ...drawn(match && [match], "current-match"),
  ];
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-center gap-1.5 text-xs">
        <PageChoice page={page} pages={pdf?.numPages} onPage={onPage} />
        <ZoomChoice zoom={zoom} onZoom={setZoom} />
        <DownloadLink url={url} what="PDF" />
        <SearchField
          label="Search the PDF"
          query={query}
          onQuery={(text) => {
            setQuery(text);
            setCurrent(0);
          }}
          hits={matches?.length}
          isCut={matches?.length === MAX_HITS}
          current={current}
          onStep={(step) =>
            matches?.length && setCurrent((current + step + matches.length) % matches.length)
          }
        />
      </div>
      {query.trim() && search?.hasText === false && (
        <p className="text-xs text-warn">This PDF has no text to search, as is usual for a scan.</p>
      )}
      {pdf && page !== asked && <p className="text-xs text-warn">The PDF has no page {asked}.</p>}
      <FoundValues values={values} findings={findings} onPage={onPage} />
      {pdf ? (
        <PageFrame label="The PDF" zoom={zoom} shown={page} boxes={marks} onDraw={onDraw}>
          <PageCanvas pdf={pdf} page={page} zoom={zoom} />
          <PageText pdf={pdf} page={page} />
        </PageFrame>
      ) : (
        <p role="status" className={`${FRAME} p-6 text-center text-soft`}>
          Loading the PDF…
        </p>
      )}
      <div className="flex flex-wrap gap-x-3 gap-y-1 text-xs text-soft empty:hidden">{legend}</div>
    </div>
  );
}
