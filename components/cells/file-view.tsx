"use client";

import { useState, type ComponentProps } from "react";
import { withQuery } from "@/components/ui/url";
import { kindOf, previewKindOf } from "@/lib/formats/disk/file-kinds";
import { ImageView, PicturePreview } from "./image-view";
import { PdfView } from "./pdf-view";
import { TextPreview } from "./text-preview";

/** A document's own file. */
export interface ViewedFile {
  slug: string;
  document: string;
  version?: number;
  /** Null if the document came without a file. */
  extension: string | null;
}

/** Whether the file is drawn in the page, so that boxes can lie on it. */
export const isShown = (extension: string | null) =>
  extension !== null && (kindOf(extension) !== "other" || previewKindOf(extension) === "picture");

type Props = ViewedFile & Omit<ComponentProps<typeof PdfView>, "url">;

/** A PDF or a picture with its boxes. Of any other file, the browser is given only plain text or a picture that the site has made. */
export function FileView({ slug, document, version, extension, ...view }: Props) {
  if (extension === null)
    return (
      <p className="text-soft">
        This document came without a PDF or any other file, so there is no page to show.
      </p>
    );
  const kind = kindOf(extension);
  const route = kind === "pdf" ? "pdf" : "file";
  const url = withQuery(`/api/v1/benchmarks/${slug}/${route}`, { document, version });
  if (kind === "pdf") return <PdfView url={url} {...view} />;
  const preview = { path: `/api/v1/benchmarks/${slug}/preview`, query: { document, version } };
  if (kind === "image") return <ImageView url={url} preview={preview} {...view} />;
  const Preview = { text: TextPreview, picture: PicturePreview, none: undefined }[
    previewKindOf(extension) ?? "none"
  ];
  if (Preview) return <Preview url={url} preview={preview} {...view} />;
  return (
    <div className="space-y-2">
      <p>
        {extension ? `${extension.toUpperCase()} files are` : "This file is"} not shown here.
        Download the document to read it.
      </p>
      <a href={url} download className="button">
        Download the document
      </a>
    </div>
  );
}

/** The file with no cells beside it. */
export function FileOnly(file: ViewedFile) {
  const [page, setPage] = useState(1);
  return <FileView {...file} page={page} onPage={setPage} boxes={[]} />;
}
