"use client";

import { useState } from "react";
import { DownloadLink } from "./file-controls";
import { NotShown, PageFrame, ZoomChoice, type ViewProps } from "./page-frame";

/** A picture is one page. The browser turns a photo upright, and boxes are fractions of that. */
export function ImageView({ url, page, onPage, boxes, onDraw, legend }: ViewProps) {
  const [zoom, setZoom] = useState(1);
  const [loaded, setLoaded] = useState<string>();
  const [failed, setFailed] = useState<string>();
  // The picture may have arrived, or failed to, before the page's script did.
  const check = (image: HTMLImageElement | null) => {
    if (image?.complete) (image.naturalWidth ? setLoaded : setFailed)(url);
  };
  if (failed === url) return <NotShown what="image" url={url} />;
  return (
    <div className="space-y-1.5">
      <div className="flex flex-wrap items-center gap-1.5 text-xs">
        <ZoomChoice zoom={zoom} onZoom={setZoom} />
        <DownloadLink url={url} what="image" />
      </div>
      {page !== 1 && (
        <p className="text-xs text-warn">
          The image has no page {page}.{" "}
          <button type="button" className="link" onClick={() => onPage(1)}>
            Show the boxes on page 1
          </button>
        </p>
      )}
      <PageFrame
        label="The image"
        zoom={zoom}
        shown={loaded}
        boxes={page === 1 ? boxes : []}
        onDraw={page === 1 ? onDraw : undefined}
      >
        <img
          ref={check}
          src={url}
          alt="The document"
          onLoad={() => setLoaded(url)}
          onError={() => setFailed(url)}
          className="block w-full bg-white"
        />
      </PageFrame>
      <div className="flex flex-wrap gap-x-3 gap-y-1 text-xs text-soft">{legend}</div>
    </div>
  );
}
