ALTER TABLE "Benchmark" ADD COLUMN "needsComparing" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Upload" ADD COLUMN "carried" JSONB NOT NULL DEFAULT '[]',
  ADD COLUMN "idKey" TEXT, ADD COLUMN "folder" TEXT;
ALTER TABLE "Review" ADD COLUMN "reason" TEXT NOT NULL DEFAULT '';
ALTER TABLE "Version" ADD COLUMN "amended" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "erasures" INTEGER NOT NULL DEFAULT 0;

-- A version is amended if reviewers made it, or one before it since the last import.
UPDATE "Version" v SET amended = true WHERE (
  SELECT note ~ '^[0-9,]+ reviewed cell' FROM "Version"
  WHERE "benchmarkId" = v."benchmarkId" AND number <= v.number
    AND note ~ '^([0-9,]+ reviewed cell|Imported from)'
  ORDER BY number DESC LIMIT 1
);

CREATE TYPE "ChangeStatus" AS ENUM ('planning', 'planned', 'applying', 'applied', 'failed');

CREATE TABLE "Change" (
    "id" TEXT NOT NULL,
    "benchmarkId" TEXT,
    "slug" TEXT NOT NULL,
    "byId" TEXT,
    "kind" TEXT NOT NULL,
    "request" BYTEA NOT NULL,
    "files" JSONB NOT NULL DEFAULT '[]',
    "automatic" BOOLEAN NOT NULL DEFAULT false,
    "status" "ChangeStatus" NOT NULL DEFAULT 'planning',
    "preview" BYTEA,
    "replanned" BOOLEAN NOT NULL DEFAULT false,
    "error" TEXT,
    "updatedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Change_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "Change_benchmarkId_status_idx" ON "Change"("benchmarkId", "status");
CREATE INDEX "Change_byId_idx" ON "Change"("byId");
ALTER TABLE "Change" ADD CONSTRAINT "Change_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Change" ADD CONSTRAINT "Change_byId_fkey" FOREIGN KEY ("byId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;
SELECT site_stamp.watch('Change');

ALTER TABLE "Chunk" ADD COLUMN "changeId" TEXT;
CREATE INDEX "Chunk_changeId_idx" ON "Chunk"("changeId");
ALTER TABLE "Chunk" ADD CONSTRAINT "Chunk_changeId_fkey" FOREIGN KEY ("changeId") REFERENCES "Change"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "QuestionList" (
    "benchmarkId" TEXT NOT NULL,
    "document" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "draftKey" TEXT,
    "summary" BYTEA NOT NULL,

    CONSTRAINT "QuestionList_pkey" PRIMARY KEY ("benchmarkId","document")
);
ALTER TABLE "QuestionList" ADD CONSTRAINT "QuestionList_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;
SELECT site_stamp.watch('QuestionList');

-- Each document's row stands for the one version that it was made for.
ALTER TABLE "Document" ADD COLUMN "benchmarkId" TEXT, ADD COLUMN "since" INTEGER, ADD COLUMN "until" INTEGER,
  ADD COLUMN "hasGold" BOOLEAN, ADD COLUMN "erased" BOOLEAN NOT NULL DEFAULT false;
UPDATE "Document" d SET "benchmarkId" = v."benchmarkId", since = v.number, "hasGold" = d.position IS NOT NULL,
  until = (SELECT min(number) FROM "Version" WHERE "benchmarkId" = v."benchmarkId" AND number > v.number)
FROM "Version" v WHERE v.id = d."versionId";

-- A flag that stayed behind on an earlier version was closed by the next.
ALTER TABLE "Flag" ADD COLUMN "benchmarkId" TEXT, ADD COLUMN "closedIn" INTEGER, ADD COLUMN "reporterId" TEXT;
UPDATE "Flag" f SET "benchmarkId" = v."benchmarkId",
  "closedIn" = (SELECT min(number) FROM "Version" WHERE "benchmarkId" = v."benchmarkId" AND number > v.number)
FROM "Version" v WHERE v.id = f."versionId";

UPDATE "Benchmark" b SET "needsComparing" = true
WHERE ("ownerId" IS NOT NULL AND EXISTS (SELECT FROM "Submission" WHERE "benchmarkId" = b.id))
  OR id IN (SELECT payload->>'benchmarkId' FROM "Job" WHERE kind = 'agreement' AND status IN ('queued', 'running'));
DELETE FROM "Job" WHERE kind IN ('agreement', 'truth');
