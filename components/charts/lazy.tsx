"use client";

import dynamic from "next/dynamic";

// The charting code is large, so a page is painted and usable before it loads.
export const LazyCostChart = dynamic(
  () => import("./cost-chart").then((module) => module.CostChart),
  { ssr: false },
);

export const LazyDocumentScatter = dynamic(
  () => import("./document-scatter").then((module) => module.DocumentScatter),
  { ssr: false },
);

export const LazyReleaseChart = dynamic(
  () => import("./release-chart").then((module) => module.ReleaseChart),
  { ssr: false },
);
