DELETE FROM "Flag" f WHERE source <> 'report' AND NOT EXISTS (SELECT FROM "Review" WHERE "flagId" = f.id);
ALTER TABLE "Flag" DROP COLUMN "versionId", DROP COLUMN "cellKey", DROP COLUMN "strength", DROP COLUMN "stake",
  ALTER COLUMN "benchmarkId" SET NOT NULL;
CREATE INDEX "Flag_benchmarkId_document_idx" ON "Flag"("benchmarkId", "document");
CREATE INDEX "Flag_reporterId_idx" ON "Flag"("reporterId");
ALTER TABLE "Flag" ADD CONSTRAINT "Flag_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Flag" ADD CONSTRAINT "Flag_reporterId_fkey" FOREIGN KEY ("reporterId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

ALTER TABLE "Document" DROP CONSTRAINT "Document_pkey", DROP COLUMN "versionId", DROP COLUMN "position", DROP COLUMN "draftKey",
  ALTER COLUMN "benchmarkId" SET NOT NULL, ALTER COLUMN "since" SET NOT NULL, ALTER COLUMN "hasGold" SET NOT NULL,
  ADD CONSTRAINT "Document_pkey" PRIMARY KEY ("benchmarkId", "name", "since");
ALTER TABLE "Document" ADD CONSTRAINT "Document_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A kill could leave an account's benchmark with nothing in it, and nothing on its way.
DELETE FROM "Benchmark" b WHERE "ownerId" IS NOT NULL
  AND NOT EXISTS (SELECT FROM "Version" WHERE "benchmarkId" = b.id)
  AND NOT EXISTS (SELECT FROM "Change" WHERE "benchmarkId" = b.id);
