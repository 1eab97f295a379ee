import type { Metadata } from "next";
import { FEED_TYPE } from "@/lib/publication/feed";
import { PICTURE_SIZE } from "@/lib/publication/pictures/types";
import { currentSite } from "./site";

export interface Description {
  title?: string;
  description?: string;
  /** Its address for search engines. By default its path, without the query. */
  canonical?: string;
  /** The address of the picture that a shared link shows. By default the overview's. */
  picture?: string;
  /** A visitor could not open it. */
  isPrivate?: boolean;
}

/** Next replaces the layout's groups whole where a page gives one, so both are made here. */
export async function metadataFor(page: Description): Promise<Metadata> {
  const { title, description, canonical = "./", picture = "/preview.png", isPrivate } = page;
  const { name } = await currentSite();
  const named = { ...(title && { title }), ...(description && { description }) };
  // A browser may hand these to a service that it shares the link with.
  if (isPrivate)
    return {
      ...named,
      description: null,
      robots: { index: false },
      alternates: null,
      openGraph: null,
      twitter: null,
    };
  const feed = [{ url: "/feed.xml", title: `${name}: what changed` }];
  return {
    ...named,
    alternates: { canonical, types: { [FEED_TYPE]: feed } },
    openGraph: {
      type: "website",
      siteName: name,
      images: { url: picture, type: "image/png", alt: description, ...PICTURE_SIZE },
    },
    twitter: { card: "summary_large_image" },
  };
}
