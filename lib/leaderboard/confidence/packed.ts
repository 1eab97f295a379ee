import { unpackScores } from "../../store/cell-scores";

export type Packed<T> = Omit<T, "scores"> & { packed: Uint8Array[] | undefined };

export const unpack = <T>({ packed, ...document }: Packed<T>) => ({
  ...document,
  scores: packed && unpackScores(packed),
});
