import { isDrafted } from "../../gold/provisional";
import { documentFormat } from "../../store/formats";

export const isAnyDrafted = ({ contents }: { contents: Uint8Array[][] }) =>
  contents.some((content) => isDrafted(documentFormat.unpack(content)));
