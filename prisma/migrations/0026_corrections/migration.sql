-- AlterTable
ALTER TABLE "TableUpdate" ADD COLUMN     "moves" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "Correction" (
    "id" TEXT NOT NULL,
    "systemId" TEXT NOT NULL,
    "otherId" TEXT,
    "title" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Correction_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Correction_systemId_idx" ON "Correction"("systemId");

-- CreateIndex
CREATE INDEX "Correction_otherId_idx" ON "Correction"("otherId");

-- AddForeignKey
ALTER TABLE "Correction" ADD CONSTRAINT "Correction_systemId_fkey" FOREIGN KEY ("systemId") REFERENCES "System"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Correction" ADD CONSTRAINT "Correction_otherId_fkey" FOREIGN KEY ("otherId") REFERENCES "System"("id") ON DELETE CASCADE ON UPDATE CASCADE;

SELECT site_stamp.watch('Correction');
