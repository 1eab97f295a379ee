-- AlterTable
ALTER TABLE "Job" DROP COLUMN "notBefore",
ADD COLUMN     "account" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "messageId" UUID,
ADD COLUMN     "priority" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "scoringId" TEXT;

-- CreateIndex
CREATE INDEX "Job_scoringId_idx" ON "Job"("scoringId");

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_scoringId_fkey" FOREIGN KEY ("scoringId") REFERENCES "Scoring"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Jobs in flight take their turns like new ones, and stop when their run is deleted.
UPDATE "Job" SET account = kind;
UPDATE "Job" j SET
  "scoringId" = c.id,
  account = CASE WHEN v.status = 'pending' THEN 'rescoring' ELSE coalesce(s."ownerId", j.kind) END,
  priority = CASE WHEN v.status = 'pending' THEN -1 ELSE 0 END
FROM "Scoring" c
JOIN "Submission" s ON s.id = c."submissionId"
JOIN "Version" v ON v.id = c."versionId"
WHERE c.id = j.id;
