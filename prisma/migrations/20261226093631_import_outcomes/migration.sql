-- CreateTable
CREATE TABLE "ImportOutcome" (
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "file" TEXT NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "imported" JSONB,
    "error" TEXT,

    CONSTRAINT "ImportOutcome_pkey" PRIMARY KEY ("projectId","userId")
);

-- AddForeignKey
ALTER TABLE "ImportOutcome" ADD CONSTRAINT "ImportOutcome_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;
