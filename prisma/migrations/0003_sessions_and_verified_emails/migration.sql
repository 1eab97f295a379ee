-- AlterEnum
ALTER TYPE "TicketKind" ADD VALUE 'verify';

-- AlterTable
ALTER TABLE "Attempt" ADD COLUMN     "networkHash" TEXT,
ADD COLUMN     "userId" TEXT;

-- AlterTable
ALTER TABLE "Ticket" ADD COLUMN     "email" TEXT,
ADD COLUMN     "issuer" TEXT,
ADD COLUMN     "note" TEXT NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "User" DROP COLUMN "sessionEpoch",
ADD COLUMN     "emailVerified" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "browser" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "seenAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Attempt_benchmarkId_createdAt_idx" ON "Attempt"("benchmarkId", "createdAt");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- GitHub had verified its accounts' emails, and only the operator could make one with no password.
UPDATE "User" SET "emailVerified" = true WHERE "githubId" IS NOT NULL OR "passwordHash" IS NULL;

UPDATE "Attempt" SET "userId" = "Submission"."ownerId"
FROM "Submission" WHERE "Submission"."id" = "Attempt"."submissionId";
