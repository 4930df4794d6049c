-- AlterTable
ALTER TABLE "BatchPart" ADD COLUMN     "fallback" TEXT;

-- CreateTable
CREATE TABLE "Worker" (
    "id" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "device" TEXT NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "seenAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "diagnosis" JSONB,

    CONSTRAINT "Worker_pkey" PRIMARY KEY ("id")
);
