import { escapeXml } from "./xml";

const CHARACTER_WIDTH = 6.4;
const PADDING = 7;

/** A two-part badge for a README. */
export function badgeSvg(label: string, value: string): string {
  const [left, right] = [label, value].map(
    (text) => Math.ceil([...text].length * CHARACTER_WIDTH) + 2 * PADDING,
  ) as [number, number];
  const text = (content: string, x: number, width: number) =>
    `<text x="${x + PADDING}" y="14" textLength="${width - 2 * PADDING}">${escapeXml(content)}</text>`;
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" aria-label="${escapeXml(`${label}: ${value}`)}">` +
    `<rect width="${left + right}" height="20" rx="3" fill="#1d4ed8"/><path d="M3 0h${left - 3}v20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3z" fill="#44403c"/>` +
    `<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">${text(label, 0, left)}${text(value, left, right)}</g></svg>`
  );
}
