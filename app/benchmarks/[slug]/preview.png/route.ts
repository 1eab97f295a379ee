import { pictureFile } from "@/app/_lib/public-file";
import { boardPicture } from "@/lib/publication/pictures/of-ranking";

export const dynamic = "force-dynamic";

export const GET = pictureFile(({ visitor, params, query }) =>
  boardPicture(visitor, params.slug, query),
);
