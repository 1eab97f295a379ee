export const PICTURE_SIZE = { width: 1200, height: 630 };

export interface PictureRow {
  rank?: number | null;
  name: string;
  value: string;
  /** Beside the value, such as a price. */
  aside?: string;
  /** The aside qualifies the value, so the two are never given apart. */
  isInDoubt?: boolean;
}

/** What a shared link's picture says. */
export interface Picture {
  title: string;
  subtitle: string;
  /** Which documents it is about, if not all. */
  slice?: string;
  /** Only an organisation's verified name is shown, so no typed one can pass for it. */
  verifiedName?: string;
  rows: PictureRow[];
  date: string;
  /** What the board's publisher has at stake. */
  interest?: string;
}

export const PICTURE_ROWS = 5;
