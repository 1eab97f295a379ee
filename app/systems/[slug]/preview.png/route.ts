import { pictureFile } from "@/app/_lib/public-file";
import { productPicture } from "@/lib/publication/pictures/of-overview";

export const dynamic = "force-dynamic";

export const GET = pictureFile(({ visitor, params }) => productPicture(visitor, params.slug));
