import { writeSidecar } from "../../formats/benchmark/sidecars";
import { documentFormat } from "../../store/formats";

export const exportSidecars = (contents: Uint8Array[][]): Uint8Array[] =>
  contents.map((content) => Buffer.from(writeSidecar(documentFormat.unpack(content))));
