"use client";

import { RotateCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Preview } from "@/lib/benchmarks/tasks/preview";
import { withQuery } from "../ui/url";
import { DownloadLink, IconButton, PageChoice } from "./file-controls";
import { NotShown, PageFrame, ZoomChoice, type ViewProps } from "./page-frame";
import { type PreviewProps, Waiting } from "./preview";
import { useJson } from "./use-json";

interface SheetProps extends ViewProps {
  /** What the file is called. */
  what: string;
  /** The picture. Undefined while it is being made. */
  source: string | undefined;
  error?: string;
  /** More controls. */
  tools?: ReactNode;
  children?: ReactNode;
}

function Sheet({ what, source, error, tools, children, url, boxes, onDraw, legend }: SheetProps) {
  const [zoom, setZoom] = useState(1);
  const [loaded, setLoaded] = useState<string>();
  const [failed, setFailed] = useState<string>();
  // The picture may have arrived, or failed to, before the page's script did.
  const check = (image: HTMLImageElement | null) => {
    if (image?.complete) (image.naturalWidth ? setLoaded : setFailed)(source);
  };
  if (source && failed === source) return <NotShown what={what} url={url} />;
  return (
    <div className="space-y-1.5">
      <div className="flex flex-wrap items-center gap-1.5 text-xs">
        <ZoomChoice zoom={zoom} onZoom={setZoom} />
        <DownloadLink url={url} what={what} />
        {tools}
      </div>
      {children}
      {source ? (
        <PageFrame label={`The ${what}`} shown={loaded} {...{ zoom, boxes, onDraw }}>
          <img
            ref={check}
            src={source}
            alt="The document"
            onLoad={() => setLoaded(source)}
            onError={() => setFailed(source)}
            className="block w-full bg-white"
          />
        </PageFrame>
      ) : (
        <Waiting error={error} url={url} />
      )}
      <div className="flex flex-wrap gap-x-3 gap-y-1 text-xs text-soft">{legend}</div>
    </div>
  );
}

const UNMARKED = { boxes: [], onDraw: undefined };

/** The site draws a page that is turned, or that no browser draws. */
function useDrawnPage(preview: PreviewProps["preview"], page: number, needsDrawing: boolean) {
  const [turns, setTurns] = useState(0);
  const isDrawn = needsDrawing || turns > 0;
  const { value, error } = useJson<Preview>(
    isDrawn ? withQuery(preview.path, preview.query, { page, turns }) : undefined,
  );
  const turn = () => setTurns((turns + 1) % 4);
  const rotate = <IconButton icon={RotateCw} aria-label="Rotate" title="Rotate" onClick={turn} />;
  return { picture: value?.picture, error, isTurned: turns > 0, rotate };
}

/** A picture is one page. The browser turns a photo upright, and boxes are fractions of that. */
export function ImageView(props: PreviewProps) {
  const { url, preview, page, onPage } = props;
  const { picture, error, isTurned, rotate } = useDrawnPage(preview, 1, false);
  return (
    <Sheet
      {...props}
      {...((page !== 1 || isTurned) && UNMARKED)}
      what="image"
      source={isTurned ? picture?.url : url}
      error={error}
      tools={rotate}
    >
      {page !== 1 && (
        <p className="text-xs text-warn">
          The image has no page {page}.{" "}
          <button type="button" className="link" onClick={() => onPage(1)}>
            Show the boxes on page 1
          </button>
        </p>
      )}
    </Sheet>
  );
}

/** A picture that no browser draws, such as a TIFF, a page at a time. */
export function PicturePreview(props: PreviewProps) {
  const { preview, page, onPage } = props;
  const { picture, error, isTurned, rotate } = useDrawnPage(preview, page, true);
  const { url: source, pages = 1 } = picture ?? {};
  const tools = (
    <>
      {rotate}
      {pages > 1 && <PageChoice page={page} pages={pages} onPage={onPage} />}
    </>
  );
  // Boxes are fractions of the page as it is stored.
  return (
    <Sheet {...props} {...(isTurned && UNMARKED)} what="document" {...{ source, error, tools }} />
  );
}
