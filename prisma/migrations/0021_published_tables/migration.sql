-- AlterTable
ALTER TABLE "ReportedResult" ADD COLUMN     "byDocument" JSONB,
ADD COLUMN     "note" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "outputs" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "selfReported" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "tuned" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "PublishedTable" (
    "benchmarkId" TEXT NOT NULL,
    "published" TEXT,
    "checked" TEXT NOT NULL,
    "rules" JSONB,
    "notes" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "documents" JSONB,

    CONSTRAINT "PublishedTable_pkey" PRIMARY KEY ("benchmarkId")
);

-- AddForeignKey
ALTER TABLE "PublishedTable" ADD CONSTRAINT "PublishedTable_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;

SELECT site_stamp.watch_for('PublishedTable', 'site_stamp.of_benchmark(r."benchmarkId")');
