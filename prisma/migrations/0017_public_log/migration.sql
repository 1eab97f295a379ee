-- AlterTable
ALTER TABLE "Submission" ADD COLUMN     "verifiedAt" TIMESTAMP(3),
ADD COLUMN     "verifiedNote" TEXT NOT NULL DEFAULT '';

-- CreateTable
CREATE TABLE "TableUpdate" (
    "id" TEXT NOT NULL,
    "benchmarkId" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "systems" INTEGER NOT NULL,
    "added" TEXT[],
    "changed" INTEGER NOT NULL DEFAULT 0,
    "removed" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "TableUpdate_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "TableUpdate_benchmarkId_idx" ON "TableUpdate"("benchmarkId");

-- AddForeignKey
ALTER TABLE "TableUpdate" ADD CONSTRAINT "TableUpdate_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;

SELECT site_stamp.watch_for('TableUpdate', 'site_stamp.of_benchmark(r."benchmarkId")');
