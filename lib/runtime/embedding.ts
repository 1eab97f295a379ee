export const EMBED_PARTS = ["table", "chart"] as const;

export type EmbedPart = (typeof EMBED_PARTS)[number];

export const embedPath = (slug: string, part: EmbedPart) => `/embed/${slug}/${part}`;

// Only an address that surely leads to an embed counts, since any other page has the site's forms.
const EMBED = new RegExp(`^/embed/[a-z0-9-]+/(${EMBED_PARTS.join("|")})(\\?|$)`);

export const isEmbed = (url: string) => EMBED.test(url);
