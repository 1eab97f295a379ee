-- AlterTable
ALTER TABLE "Submission" ADD COLUMN     "repeatGroup" TEXT NOT NULL DEFAULT '';
