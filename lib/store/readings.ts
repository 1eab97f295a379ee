import { db } from "./client";
import type { Reading, Upload } from "./generated/client";

/** The key of each document's stored prediction, by the document's name. */
export const predictionKeysOf = ({ predictions }: Pick<Reading, "predictions">) =>
  new Map(predictions as [name: string, key: string][]);

export type Carried = [name: string, key: string][];

/** An upload's predictions that none of its files holds. */
export const carriedBy = ({ carried }: Pick<Upload, "carried">) => carried as Carried;

export function newestReading(uploadId: string, context?: string): Promise<Reading | null> {
  return db().reading.findFirst({ where: { uploadId, context }, orderBy: { createdAt: "desc" } });
}

/** An upload's predictions as they were last read. */
export async function newestPredictionKeys(uploadId: string): Promise<Map<string, string>> {
  return predictionKeysOf((await newestReading(uploadId)) ?? { predictions: [] });
}
