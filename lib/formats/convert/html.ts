export const escapeHtml = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const htmlPage = (body: string) => `<!doctype html>\n<meta charset="utf-8">\n${body}\n`;
