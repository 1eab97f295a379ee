const NUDGE = 80;

/** Brings the chosen cell into view above its panel, and lets the keys go on from it. */
export function revealChosen(root: HTMLElement) {
  const holder = root.querySelector<HTMLElement>("[data-chosen]");
  if (!holder || document.activeElement?.matches("input, textarea")) return;
  if (!document.activeElement?.closest("[data-panel], [data-steps]"))
    holder.focus({ preventScroll: true });
  // A cell that was chosen in the document leaves the reader where they are looking.
  if (root.querySelector("#document:hover") && window.innerWidth < 1024) return;
  const { top, bottom } = (
    holder.querySelector("[aria-selected=true]") ?? holder
  ).getBoundingClientRect();
  const room =
    window.innerHeight - root.querySelector<HTMLElement>("[data-panel]")!.offsetHeight - 24;
  // The next row needs only a nudge. After a jump, the cell's neighbours should be in view too.
  if (top < 0 || bottom > room + NUDGE) window.scrollBy(0, top - room / 3);
  else if (bottom > room) window.scrollBy(0, bottom - room);
}
