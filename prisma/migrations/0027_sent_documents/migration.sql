-- DropForeignKey
ALTER TABLE "RunOrder" DROP CONSTRAINT "RunOrder_byId_fkey";

-- AlterTable
ALTER TABLE "RunOrder" ADD COLUMN     "sent" JSONB NOT NULL DEFAULT '{}',
ALTER COLUMN "byId" DROP NOT NULL;

-- AddForeignKey
ALTER TABLE "RunOrder" ADD CONSTRAINT "RunOrder_byId_fkey" FOREIGN KEY ("byId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;
