"use client";

import { RotateCw } from "lucide-react";
import { useState } from "react";
import { withQuery } from "@/components/ui/url";
import type { Preview } from "@/lib/benchmarks/tasks/preview";
import { DownloadLink, IconButton, PageChoice } from "./file-controls";
import { PageFrame, ZoomChoice } from "./page-frame";
import { Waiting, type PreviewProps } from "./preview";
import { useJson } from "./use-json";

/** A picture that no browser draws, such as a TIFF, a page at a time. */
export function PicturePreview(props: PreviewProps) {
  const { preview, url, page, onPage, boxes, onDraw, legend } = props;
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
