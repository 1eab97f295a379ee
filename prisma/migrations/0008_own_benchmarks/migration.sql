-- AlterTable
ALTER TABLE "Benchmark" ADD COLUMN     "drafts" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "ownerId" TEXT;

-- AlterTable
ALTER TABLE "Chunk" ADD COLUMN     "benchmarkId" TEXT;

-- AlterTable
ALTER TABLE "Flag" ADD COLUMN     "stake" JSONB;

-- AlterTable
ALTER TABLE "Submission" ADD COLUMN     "pagePrice" DOUBLE PRECISION;

-- CreateIndex
CREATE INDEX "Benchmark_ownerId_idx" ON "Benchmark"("ownerId");

-- CreateIndex
CREATE INDEX "Chunk_benchmarkId_idx" ON "Chunk"("benchmarkId");

-- AddForeignKey
ALTER TABLE "Benchmark" ADD CONSTRAINT "Benchmark_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Chunk" ADD CONSTRAINT "Chunk_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;
