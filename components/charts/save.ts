const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "paint-order",
  "stroke-dasharray",
  "stroke-opacity",
  "font-family",
  "font-size",
  "font-weight",
];
const PNG_SCALE = 3;
const LINE_HEIGHT = 16;
const LETTER_WIDTH = 6.5;
const INDENT = 12;
const SAMPLE = 28;

export interface Note {
  text: string;
  /** Of a sample line before the text. */
  colour?: string;
  dashes?: string;
  /** A path around the origin, drawn in place of the line. */
  shape?: string;
}

function add(parent: Element, name: string, attributes: Record<string, string | number>): Element {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** Writes the notes below the chart, and returns them with the height of the whole. */
function addNotes(svg: SVGSVGElement, notes: Note[]): [Element, number] {
  const group = add(svg, "g", { fill: "var(--soft)", "font-size": 11 });
  const wrapped = new RegExp(
    String.raw`\S.{0,${Math.floor((svg.clientWidth - 2 * INDENT - SAMPLE) / LETTER_WIDTH)}}(?=\s|$)|\S+`,
    "g",
  );
  let y = svg.clientHeight;
  for (const { text, colour, dashes = "none", shape } of notes) {
    const d = `M${INDENT} ${y + LINE_HEIGHT - 4}h${SAMPLE - 6}`;
    const transform = `translate(${INDENT + SAMPLE / 2} ${y + LINE_HEIGHT - 4})`;
    if (colour && shape) add(group, "path", { d: shape, fill: colour, transform });
    else if (colour)
      add(group, "path", { d, stroke: colour, "stroke-width": 2, "stroke-dasharray": dashes });
    for (const line of text.match(wrapped) ?? [])
      add(group, "text", { x: INDENT + (colour ? SAMPLE : 0), y: (y += LINE_HEIGHT) }).textContent =
        line;
  }
  return [group, y + LINE_HEIGHT / 2];
}

/** The site's typeface as a rule that holds the font itself, since a saved file can fetch nothing. */
async function embeddedFont(): Promise<string> {
  const { fontFamily } = getComputedStyle(document.body);
  const face = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .find(
      ({ style, cssText }) => fontFamily.includes(style.fontFamily) && cssText.includes("url("),
    )!;
  const [source, path] = /url\("?([^")]+)"?\)/.exec(face.cssText)!;
  const response = await fetch(new URL(path!, face.parentStyleSheet!.href ?? location.href));
  const bytes = new Uint8Array(await response.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return face.cssText.replace(source, `url(data:font/woff2;base64,${base64})`);
}

/**
 * A copy that stands alone: the page's colours are written into it, as plain RGB that any viewer
 * reads.
 */
function standalone(svg: SVGSVGElement, notes: Note[], font: string): string {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  const asRgb = (colour: string) => {
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    return `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;
  };
  // On the chart itself for a moment, so that the page's colours apply to them.
  const [written, height] = addNotes(svg, notes);
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const originals = svg.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, at) => {
    const style = getComputedStyle(originals[at]!);
    element.removeAttribute("style");
    for (const name of PAINT) {
      const value = style.getPropertyValue(name);
      element.setAttribute(name, value.startsWith("okl") ? asRgb(value) : value);
    }
  });
  written.remove();
  copy.prepend(
    add(copy, "rect", {
      width: "100%",
      height: "100%",
      fill: getComputedStyle(document.body).getPropertyValue("--paper"),
    }),
  );
  add(copy, "style", {}).textContent = font;
  copy.setAttribute("height", String(height));
  copy.setAttribute("viewBox", `0 0 ${copy.getAttribute("width")} ${height}`);
  copy.removeAttribute("style");
  return new XMLSerializer().serializeToString(copy);
}

export async function saveChart(
  svg: SVGSVGElement,
  notes: Note[],
  name: string,
  format: "svg" | "png",
): Promise<void> {
  let blob = new Blob([standalone(svg, notes, await embeddedFont())], { type: "image/svg+xml" });
  if (format === "png") {
    const image = new Image();
    image.src = URL.createObjectURL(blob);
    await image.decode();
    const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
    canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    blob = await canvas.convertToBlob();
  }
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: `${name}.${format}`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
