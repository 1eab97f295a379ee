import type { Block } from "../../formats/convert/blocks";
import { previewKindOf } from "../../formats/disk/file-kinds";
import { fromChunks } from "../../store/packing";

export interface Preview {
  blocks: Block[];
  /** The text goes on beyond the blocks. */
  isCut: boolean;
  /** One page of a picture, as a data URL. */
  picture: { url: string; pages: number } | null;
}

interface Input {
  chunks: Uint8Array[];
  extension: string;
  page: number;
  turns: number;
}

export async function previewDocument({ chunks, extension, page, turns }: Input): Promise<Preview> {
  const file = fromChunks(chunks);
  if (previewKindOf(extension) === "text") {
    const { blocksOf } = await import("../../formats/convert/blocks");
    return { ...(await blocksOf({ file, extension })), picture: null };
  }
  const { pageForScreen } = await import("../../formats/convert/picture");
  return { blocks: [], isCut: false, picture: await pageForScreen(file, page, turns) };
}
