import { PUBLIC_BOARDS } from "../benchmarks/published/boards";
import { LLAMAINDEX_RESULTS, LLAMAINDEX_SOURCE } from "../benchmarks/published/llamaindex";
import { replaceReported } from "../benchmarks/reported";
import { db, newId } from "../store/client";

/** Makes the two ExtractBench boards, with their authors' figures, if they are not there yet. */
export async function seedBoards(): Promise<void> {
  await db().$transaction(async (tx) => {
    const data = PUBLIC_BOARDS.map(({ slug, name, description, rulebook }) => ({
      id: newId(),
      slug,
      name,
      description,
      rulebook,
    }));
    const made = await tx.benchmark.createManyAndReturn({ data, skipDuplicates: true });
    const llamaindex = made.find(({ slug }) => slug === "llamaindex");
    if (llamaindex) await replaceReported(tx, llamaindex.id, LLAMAINDEX_SOURCE, LLAMAINDEX_RESULTS);
  });
}
