import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll } from "vitest";
import { createUser } from "../accounts/users";
import { findAccount, OPERATOR, type Viewer } from "../accounts/viewer";
import type { ImportOptions } from "../changes/import-options";
import { makeChange } from "../changes/make";
import type { ImportRequest } from "../changes/types";
import { listPath } from "../formats/disk/files";
import { awaitJob } from "../jobs/queue";
import { readBoard } from "../leaderboard/rankings/board";
import { pagingSchema } from "../leaderboard/scores/query";
import { boardQuerySchema } from "../leaderboard/rankings/query";
import { openServices } from "../server/services";
import { startWorker } from "../server/worker";
import { newId } from "../store/client";
import { createSubmission } from "../submissions/create";
import { receiveUpload } from "../submissions/receive";
import { cli } from "./site";
import { newDatabase, type TestDatabase } from "./database";

export { finishJobs } from "./jobs";

type Imported = Partial<ImportOptions> &
  Pick<ImportRequest, "screened" | "judge"> & { slug: string; reported?: ImportRequest["table"] };

export const ANONYMOUS: Viewer = { account: null, address: "test" };

/** A board, with its query as a URL would give it. */
export const boardOf = (slug: string, query: object = {}, viewer = OPERATOR) =>
  readBoard(viewer, slug, boardQuerySchema.extend(pagingSchema(100).shape).parse(query));

/** Gives a test file its own database and a worker, in its own process. */
export function useServices(env: Record<string, string> = {}, { backup = "" } = {}) {
  let database: TestDatabase;
  beforeAll(async () => {
    database = await newDatabase();
    Object.assign(process.env, database.env, env);
    if (backup) await cli(database.env, "restore", backup);
    const close = await openServices("site");
    const stopWorker = startWorker();
    return () => stopWorker().then(close).then(database.remove);
  });

  const scratch = () => join(database.folder, newId());
  const viewerOf = async (name: string): Promise<Viewer> => ({
    account: await findAccount({ email: `${name}@example.com` }),
    address: name,
  });
  return {
    /** A path that nothing uses yet. */
    scratch,
    /** The account as it now stands. */
    viewerOf,
    async user(name: string, isAdmin = false) {
      await createUser({ email: `${name}@example.com`, name, isAdmin });
      return viewerOf(name);
    },
    async importFolder(folder: string, imported: Imported) {
      const { slug, reported: table, screened, judge, ...chosen } = imported;
      const options = { hidden: false, membersOnly: false, ...chosen };
      const request = { kind: "import" as const, options, table, screened, judge, note: "A test" };
      return makeChange(OPERATOR, slug, request, { files: await listPath(folder) });
    },
    /** Uploads JSON Lines, waits until they are scored, and returns the submission's id. */
    async submit(viewer: Viewer, slug: string, details: object, content: string) {
      const path = `${scratch()}.jsonl`;
      writeFileSync(path, content);
      const upload = await receiveUpload(viewer, slug, await listPath(path));
      const { id, jobId } = await createSubmission(viewer, upload.id, details);
      await awaitJob(jobId);
      return id;
    },
  };
}
