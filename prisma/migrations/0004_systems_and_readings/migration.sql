-- DropIndex
DROP INDEX "Scoring_submissionId_versionId_key";

-- AlterTable
ALTER TABLE "Benchmark" ADD COLUMN     "edited" TEXT[];

-- AlterTable
ALTER TABLE "ReportedResult" ADD COLUMN     "ranked" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "systemId" TEXT,
ADD COLUMN     "untimed" JSONB;

-- AlterTable
ALTER TABLE "Scoring" ADD COLUMN     "current" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "ourFault" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "readingId" TEXT,
ADD COLUMN     "reused" BYTEA;

-- AlterTable
ALTER TABLE "Submission" ADD COLUMN     "onBoard" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "publishedAt" TIMESTAMP(3),
ADD COLUMN     "sawAnswers" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "source" TEXT,
ADD COLUMN     "systemId" TEXT;

-- AlterTable
ALTER TABLE "Upload" ADD COLUMN     "answerPath" TEXT,
ADD COLUMN     "files" JSONB NOT NULL DEFAULT '[]';

-- CreateTable
CREATE TABLE "System" (
    "id" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "ownerId" TEXT,
    "name" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "pipeline" TEXT,
    "kind" TEXT NOT NULL DEFAULT '',
    "organisation" TEXT NOT NULL DEFAULT '',
    "link" TEXT NOT NULL DEFAULT '',
    "reasoning" TEXT NOT NULL DEFAULT '',
    "openWeights" BOOLEAN,

    CONSTRAINT "System_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "NameGrant" (
    "userId" TEXT NOT NULL,
    "key" TEXT NOT NULL,

    CONSTRAINT "NameGrant_pkey" PRIMARY KEY ("userId","key")
);

-- CreateTable
CREATE TABLE "Reading" (
    "id" TEXT NOT NULL,
    "uploadId" TEXT NOT NULL,
    "context" TEXT NOT NULL,
    "predictions" JSONB NOT NULL,
    "matched" INTEGER NOT NULL,
    "meanPages" DOUBLE PRECISION,
    "problems" BYTEA NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Reading_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Takedown" (
    "submissionId" TEXT NOT NULL,
    "benchmarkId" TEXT NOT NULL,
    "fingerprints" INTEGER[],

    CONSTRAINT "Takedown_pkey" PRIMARY KEY ("submissionId")
);

-- CreateTable
CREATE TABLE "AnswersSeen" (
    "benchmarkId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,

    CONSTRAINT "AnswersSeen_pkey" PRIMARY KEY ("benchmarkId","userId")
);

-- CreateIndex
CREATE UNIQUE INDEX "System_slug_key" ON "System"("slug");

-- CreateIndex
CREATE UNIQUE INDEX "System_pipeline_key" ON "System"("pipeline");

-- CreateIndex
CREATE INDEX "System_key_idx" ON "System"("key");

-- CreateIndex
CREATE UNIQUE INDEX "System_ownerId_key_key" ON "System"("ownerId", "key");

-- CreateIndex
CREATE INDEX "Reading_uploadId_idx" ON "Reading"("uploadId");

-- CreateIndex
CREATE INDEX "Takedown_benchmarkId_idx" ON "Takedown"("benchmarkId");

-- CreateIndex
CREATE INDEX "ReportedResult_systemId_idx" ON "ReportedResult"("systemId");

-- CreateIndex
CREATE INDEX "Scoring_submissionId_versionId_idx" ON "Scoring"("submissionId", "versionId");

-- CreateIndex
CREATE INDEX "Scoring_readingId_idx" ON "Scoring"("readingId");

-- CreateIndex
CREATE INDEX "Submission_systemId_idx" ON "Submission"("systemId");

-- AddForeignKey
ALTER TABLE "System" ADD CONSTRAINT "System_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "NameGrant" ADD CONSTRAINT "NameGrant_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReportedResult" ADD CONSTRAINT "ReportedResult_systemId_fkey" FOREIGN KEY ("systemId") REFERENCES "System"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reading" ADD CONSTRAINT "Reading_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Upload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Submission" ADD CONSTRAINT "Submission_systemId_fkey" FOREIGN KEY ("systemId") REFERENCES "System"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Takedown" ADD CONSTRAINT "Takedown_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AnswersSeen" ADD CONSTRAINT "AnswersSeen_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AnswersSeen" ADD CONSTRAINT "AnswersSeen_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Scoring" ADD CONSTRAINT "Scoring_readingId_fkey" FOREIGN KEY ("readingId") REFERENCES "Reading"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Each upload was read once, and its predictions stay under the keys that they have.
INSERT INTO "Reading" (id, "uploadId", context, predictions, matched, "meanPages", problems, "createdAt")
SELECT u.id, u.id, '', (
    SELECT coalesce(jsonb_agg(jsonb_build_array(substr(c.key, length('prediction/' || u.id || '/') + 1), c.key)), '[]')
    FROM "Chunk" c WHERE c."uploadId" = u.id AND c.index = 0
  ), u.matched, u."meanPages", u.problems, u."createdAt"
FROM "Upload" u;

UPDATE "Scoring" SET "readingId" = s."uploadId" FROM "Submission" s WHERE s.id = "Scoring"."submissionId";

-- A run that was withdrawn cannot be told from one that was never published, except by its name's claim.
UPDATE "Submission" s SET "publishedAt" = "createdAt"
WHERE visibility <> 'private' OR EXISTS (
  SELECT FROM "SystemName" n
  WHERE n."benchmarkId" = s."benchmarkId" AND n.key = s."systemKey" AND n."ownerId" IS NOT DISTINCT FROM s."ownerId");

-- A board showed each system's newest published run that had scores.
UPDATE "Submission" SET "onBoard" = true WHERE id IN (
  SELECT DISTINCT ON ("benchmarkId", "systemKey") id FROM "Submission" s WHERE visibility = 'public'
  ORDER BY "benchmarkId", "systemKey", EXISTS (
      SELECT FROM "Scoring" c JOIN "Version" v ON v.id = c."versionId"
      WHERE c."submissionId" = s.id AND c.status = 'scored' AND v.status = 'live') DESC,
    "createdAt" DESC, id DESC);

INSERT INTO "Takedown" ("submissionId", "benchmarkId", fingerprints)
SELECT s.id, s."benchmarkId", u.fingerprints
FROM "Submission" s JOIN "Upload" u ON u.id = s."uploadId" WHERE s.visibility = 'blocked';

INSERT INTO "AnswersSeen" ("benchmarkId", "userId")
SELECT b.id, u.id FROM "Benchmark" b, "User" u
WHERE b.hidden AND (u."isAdmin" OR EXISTS (
  SELECT FROM "Membership" m WHERE m."benchmarkId" = b.id AND m."userId" = u.id AND m.role <> 'member'));

UPDATE "Submission" s SET "sawAnswers" = true
FROM "AnswersSeen" a WHERE a."benchmarkId" = s."benchmarkId" AND a."userId" = s."ownerId";

UPDATE "Benchmark" b SET edited = CASE
  WHEN EXISTS (SELECT FROM "AuditEvent" WHERE action = 'change settings' AND starts_with(subject, b.slug || ': '))
  THEN ARRAY['name', 'description'] ELSE '{}' END;
