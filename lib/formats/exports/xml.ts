const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** For text and attributes. XML has no way to write most control characters, even escaped. */
export const escapeXml = (text: string) =>
  text
    .toWellFormed()
    .replace(/[&<>"']/g, (mark) => ENTITIES[mark as keyof typeof ENTITIES])
    .replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");

/** An element of a document. What is undefined is left out. */
export interface XmlElement {
  name: string;
  attributes?: Record<string, string | undefined>;
  content?: string | (XmlElement | undefined)[];
}

export const element = (
  name: string,
  content?: XmlElement["content"],
  attributes?: XmlElement["attributes"],
): XmlElement => ({ name, content, attributes });

function write({ name, attributes = {}, content }: XmlElement): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}="${escapeXml(value)}"`,
  );
  const start = [name, ...pairs].join(" ");
  if (content === undefined) return `<${start}/>\n`;
  if (typeof content === "string") return `<${start}>${escapeXml(content)}</${name}>\n`;
  const children = content.map((child) => (child ? write(child) : ""));
  return `<${start}>\n${children.join("")}</${name}>\n`;
}

export const xmlDocument = (root: XmlElement) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${write(root)}`;
