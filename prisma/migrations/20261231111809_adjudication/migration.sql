-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "disputeThreshold" INTEGER NOT NULL DEFAULT 30;

-- CreateTable
CREATE TABLE "Adjudicator" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "raterId" TEXT NOT NULL,
    "userId" TEXT,
    "isMember" BOOLEAN NOT NULL,
    "name" TEXT,
    "linkNonce" TEXT NOT NULL,
    "linkHash" TEXT,
    "openId" TEXT,
    "openedAt" TIMESTAMP(3),

    CONSTRAINT "Adjudicator_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Decision" (
    "screenId" INTEGER NOT NULL,
    "unitId" INTEGER NOT NULL,
    "criterion" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "adjudicatorId" TEXT NOT NULL,
    "answers" JSONB NOT NULL,
    "reason" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("screenId","unitId","criterion","revision")
);

-- CreateIndex
CREATE UNIQUE INDEX "Adjudicator_linkHash_key" ON "Adjudicator"("linkHash");

-- CreateIndex
CREATE INDEX "Adjudicator_raterId_idx" ON "Adjudicator"("raterId");

-- CreateIndex
CREATE UNIQUE INDEX "Adjudicator_studyId_number_key" ON "Adjudicator"("studyId", "number");

-- CreateIndex
CREATE INDEX "Decision_adjudicatorId_idx" ON "Decision"("adjudicatorId");

-- AddForeignKey
ALTER TABLE "Adjudicator" ADD CONSTRAINT "Adjudicator_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Adjudicator" ADD CONSTRAINT "Adjudicator_raterId_fkey" FOREIGN KEY ("raterId") REFERENCES "Rater"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_screenId_fkey" FOREIGN KEY ("screenId") REFERENCES "Screen"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_adjudicatorId_fkey" FOREIGN KEY ("adjudicatorId") REFERENCES "Adjudicator"("id") ON DELETE CASCADE ON UPDATE CASCADE;
