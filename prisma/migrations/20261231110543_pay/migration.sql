-- AlterTable
ALTER TABLE "Participation" ADD COLUMN     "mturkAssignment" TEXT;

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "pay" JSONB;

-- CreateTable
CREATE TABLE "Payment" (
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "lines" JSONB NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Payment_pkey" PRIMARY KEY ("studyId","number")
);

-- AddForeignKey
ALTER TABLE "Payment" ADD CONSTRAINT "Payment_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;
