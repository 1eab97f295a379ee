import { pictureFile } from "@/app/_lib/public-file";
import { citationPicture } from "@/lib/publication/pictures/of-ranking";

export const dynamic = "force-dynamic";

export const GET = pictureFile(({ visitor, params }) => citationPicture(visitor, params.id));
