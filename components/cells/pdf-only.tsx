"use client";

import { useState } from "react";
import { PdfView } from "./pdf-view";

export function PdfOnly({ url }: { url: string }) {
  const [page, setPage] = useState(1);
  return <PdfView url={url} page={page} onPage={setPage} boxes={[]} />;
}
