-- AlterTable
ALTER TABLE "Submission" ADD COLUMN     "commit" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "label" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "pinned" BOOLEAN NOT NULL DEFAULT false;
