CREATE TABLE "Check" (
    "benchmarkId" TEXT NOT NULL,
    "turn" INTEGER NOT NULL,
    "state" BYTEA NOT NULL,

    CONSTRAINT "Check_pkey" PRIMARY KEY ("benchmarkId")
);
ALTER TABLE "Check" ADD CONSTRAINT "Check_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;
SELECT site_stamp.watch_for('Check', 'site_stamp.of_benchmark(r."benchmarkId")');

-- Their questions do not yet say what is at stake.
UPDATE "Benchmark" SET "needsComparing" = true
WHERE "ownerId" IS NOT NULL AND id IN (SELECT "benchmarkId" FROM "QuestionList");
