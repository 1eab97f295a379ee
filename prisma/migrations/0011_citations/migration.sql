-- CreateTable
CREATE TABLE "Citation" (
    "id" TEXT NOT NULL,
    "benchmarkId" TEXT NOT NULL,
    "frozen" BYTEA NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Citation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CitedRun" (
    "citationId" TEXT NOT NULL,
    "place" INTEGER NOT NULL,
    "submissionId" TEXT NOT NULL,
    "frozen" BYTEA NOT NULL,

    CONSTRAINT "CitedRun_pkey" PRIMARY KEY ("citationId","place")
);

-- CreateIndex
CREATE INDEX "Citation_benchmarkId_idx" ON "Citation"("benchmarkId");

-- CreateIndex
CREATE INDEX "CitedRun_submissionId_idx" ON "CitedRun"("submissionId");

-- AddForeignKey
ALTER TABLE "Citation" ADD CONSTRAINT "Citation_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CitedRun" ADD CONSTRAINT "CitedRun_citationId_fkey" FOREIGN KEY ("citationId") REFERENCES "Citation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CitedRun" ADD CONSTRAINT "CitedRun_submissionId_fkey" FOREIGN KEY ("submissionId") REFERENCES "Submission"("id") ON DELETE CASCADE ON UPDATE CASCADE;
