-- CreateEnum
CREATE TYPE "PaidRunState" AS ENUM ('running', 'tried', 'stopped', 'done');

-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "instructionsKey" TEXT;

-- AlterTable
ALTER TABLE "Submission" ADD COLUMN     "isRunHere" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "SavedKey" (
    "userId" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "sealed" BYTEA NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "SavedKey_pkey" PRIMARY KEY ("userId","provider")
);

-- CreateTable
CREATE TABLE "RunOrder" (
    "id" TEXT NOT NULL,
    "byId" TEXT NOT NULL,
    "maxCost" DOUBLE PRECISION NOT NULL,
    "spentUsd" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "secrets" BYTEA,
    "holder" TEXT,

    CONSTRAINT "RunOrder_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PaidRun" (
    "id" TEXT NOT NULL,
    "benchmarkId" TEXT NOT NULL,
    "versionId" TEXT NOT NULL,
    "byId" TEXT,
    "orderId" TEXT,
    "submissionId" TEXT,
    "setup" BYTEA NOT NULL,
    "setupKey" TEXT NOT NULL,
    "state" "PaidRunState" NOT NULL DEFAULT 'running',
    "isCancelled" BOOLEAN NOT NULL DEFAULT false,
    "trial" TEXT,
    "note" TEXT,
    "total" INTEGER NOT NULL DEFAULT 0,
    "done" INTEGER NOT NULL DEFAULT 0,
    "failed" INTEGER NOT NULL DEFAULT 0,
    "spentUsd" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "reservedUsd" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "unmeteredUsd" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "receipt" BYTEA,
    "startedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PaidRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PaidAnswer" (
    "runId" TEXT NOT NULL,
    "document" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "state" BYTEA NOT NULL,
    "line" BYTEA,
    "error" TEXT,

    CONSTRAINT "PaidAnswer_pkey" PRIMARY KEY ("runId","document")
);

-- CreateIndex
CREATE INDEX "RunOrder_byId_idx" ON "RunOrder"("byId");

-- CreateIndex
CREATE UNIQUE INDEX "PaidRun_submissionId_key" ON "PaidRun"("submissionId");

-- CreateIndex
CREATE INDEX "PaidRun_benchmarkId_setupKey_idx" ON "PaidRun"("benchmarkId", "setupKey");

-- CreateIndex
CREATE INDEX "PaidRun_orderId_idx" ON "PaidRun"("orderId");

-- CreateIndex
CREATE INDEX "PaidRun_byId_idx" ON "PaidRun"("byId");

-- AddForeignKey
ALTER TABLE "SavedKey" ADD CONSTRAINT "SavedKey_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunOrder" ADD CONSTRAINT "RunOrder_byId_fkey" FOREIGN KEY ("byId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PaidRun" ADD CONSTRAINT "PaidRun_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PaidRun" ADD CONSTRAINT "PaidRun_byId_fkey" FOREIGN KEY ("byId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PaidRun" ADD CONSTRAINT "PaidRun_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "RunOrder"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PaidRun" ADD CONSTRAINT "PaidRun_submissionId_fkey" FOREIGN KEY ("submissionId") REFERENCES "Submission"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PaidAnswer" ADD CONSTRAINT "PaidAnswer_runId_fkey" FOREIGN KEY ("runId") REFERENCES "PaidRun"("id") ON DELETE CASCADE ON UPDATE CASCADE;
