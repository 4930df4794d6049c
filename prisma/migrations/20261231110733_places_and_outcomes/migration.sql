-- DropIndex
DROP INDEX "Assignment_screenId_participationId_purpose_key";

-- AlterTable
ALTER TABLE "Assignment" ADD COLUMN     "attempt" INTEGER NOT NULL DEFAULT 1;

-- AlterTable
ALTER TABLE "Participation" ADD COLUMN     "arrivedAt" TIMESTAMP(3),
ADD COLUMN     "ending" TEXT,
ADD COLUMN     "retries" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "seenAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "openLinkClosed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "places" INTEGER;

-- CreateIndex
CREATE UNIQUE INDEX "Assignment_screenId_participationId_purpose_attempt_key" ON "Assignment"("screenId", "participationId", "purpose", "attempt");

-- Those who came before there were places are given what their rows tell of them.
UPDATE "Participation" p SET
  "arrivedAt" = CASE WHEN "viaOpenLink" THEN "createdAt" ELSE "startedAt" END,
  "seenAt" = greatest(CASE WHEN "viaOpenLink" THEN "createdAt" END, "startedAt", (
    SELECT max(greatest(a."servedAt", s.at)) FROM "Assignment" a LEFT JOIN "Submission" s ON s."assignmentId" = a.id
    WHERE a."participationId" = p.id)),
  "ending" = CASE
    WHEN NOT "viaOpenLink" THEN NULL
    WHEN "finishedAt" IS NOT NULL AND "screensDone" > 0 THEN 'completed'
    WHEN "finishedAt" IS NOT NULL THEN 'skipped-all'
    WHEN NOT qualified THEN 'failed-practice'
    WHEN qualified AND NOT EXISTS (SELECT FROM "Assignment" WHERE "participationId" = p.id AND purpose <> 'practice') THEN 'full'
  END;
