import type { ReactNode } from "react";
import { inPoints } from "@/lib/display";
import { Link } from "./link";

interface Props {
  score: number;
  /** Where the values behind it are listed. */
  href?: string | false;
  title?: string;
  /** By default the score, in points. */
  children?: ReactNode;
}

/**
 * A figure on a patch that is deeper the higher its score. It stays light enough for the text on
 * it.
 */
export function Heat({ score, href, title, children = inPoints(score) }: Props) {
  const depth = { "--depth": `${Math.round(4 + 26 * score ** 4)}%` };
  const patch = (
    <span className="heat" style={depth as object}>
      {children}
    </span>
  );
  if (!href) return patch;
  return (
    <Link href={href} title={title} className="quiet-link">
      {patch}
    </Link>
  );
}
