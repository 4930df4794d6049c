-- CreateEnum
CREATE TYPE "OperationKind" AS ENUM ('corpora', 'launch', 'ratingsImport', 'projectDeletion');

-- AlterTable
ALTER TABLE "Dataset" ADD COLUMN     "hiddenFrom" INTEGER NOT NULL DEFAULT 2147483647;

-- AlterTable
ALTER TABLE "System" ADD COLUMN     "hiddenFrom" INTEGER NOT NULL DEFAULT 2147483647;

-- CreateTable
CREATE TABLE "Operation" (
    "kind" "OperationKind" NOT NULL,
    "targetId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "leasedUntil" TIMESTAMP(3) NOT NULL,
    "userId" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "done" INTEGER NOT NULL DEFAULT 0,
    "total" INTEGER,

    CONSTRAINT "Operation_pkey" PRIMARY KEY ("kind","targetId")
);
