import { pictureFile } from "@/app/_lib/public-file";
import { sitePicture } from "@/lib/publication/pictures/of-ranking";

export const dynamic = "force-dynamic";

export const GET = pictureFile(({ visitor }) => sitePicture(visitor));
