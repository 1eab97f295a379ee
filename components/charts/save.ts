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

/** A copy that stands alone: the page's colours are written into it, as plain RGB that any viewer reads. */
function standalone(svg: SVGSVGElement): string {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  const asRgb = (colour: string) => {
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    return `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;
  };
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
  const background = document.createElementNS(svg.namespaceURI, "rect");
  for (const [name, value] of Object.entries({
    width: "100%",
    height: "100%",
    fill: getComputedStyle(document.body).backgroundColor,
  }))
    background.setAttribute(name, value);
  copy.prepend(background);
  copy.removeAttribute("style");
  return new XMLSerializer().serializeToString(copy);
}

export async function saveChart(svg: SVGSVGElement, name: string, format: "svg" | "png"): Promise<void> {
  let blob = new Blob([standalone(svg)], { type: "image/svg+xml" });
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
