-- CreateEnum
CREATE TYPE "Role" AS ENUM ('owner', 'researcher', 'viewer');

-- CreateEnum
CREATE TYPE "TicketKind" AS ENUM ('setup', 'invitation', 'reset');

-- CreateEnum
CREATE TYPE "RunStatus" AS ENUM ('running', 'done', 'failed', 'cancelled');

-- CreateEnum
CREATE TYPE "StepState" AS ENUM ('waiting', 'queued', 'working');

-- CreateEnum
CREATE TYPE "StudyStatus" AS ENUM ('draft', 'running', 'paused', 'closed');

-- CreateEnum
CREATE TYPE "Purpose" AS ENUM ('real', 'check', 'practice', 'repeat');

-- CreateEnum
CREATE TYPE "AssignmentState" AS ENUM ('open', 'lapsed', 'skipped', 'submitted');

-- CreateTable
CREATE TABLE "Text" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "Text_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Pair" (
    "id" SERIAL NOT NULL,
    "sourceTextId" INTEGER NOT NULL,
    "outputTextId" INTEGER NOT NULL,

    CONSTRAINT "Pair_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Dataset" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "lang" TEXT NOT NULL,
    "origin" TEXT,
    "trial" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Dataset_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Source" (
    "id" SERIAL NOT NULL,
    "datasetId" TEXT NOT NULL,
    "item" TEXT NOT NULL,
    "textId" INTEGER NOT NULL,
    "detail" JSONB,

    CONSTRAINT "Source_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "System" (
    "id" SERIAL NOT NULL,
    "datasetId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "signature" TEXT,
    "settings" JSONB,

    CONSTRAINT "System_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Output" (
    "id" SERIAL NOT NULL,
    "sourceId" INTEGER NOT NULL,
    "systemId" INTEGER NOT NULL,
    "pairId" INTEGER NOT NULL,
    "flag" TEXT,
    "note" TEXT,
    "provenance" JSONB,
    "detail" JSONB,

    CONSTRAINT "Output_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Scorer" (
    "id" SERIAL NOT NULL,
    "metric" TEXT NOT NULL,
    "signature" TEXT NOT NULL,

    CONSTRAINT "Scorer_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DatasetScorer" (
    "datasetId" TEXT NOT NULL,
    "metric" TEXT NOT NULL,
    "scorerId" INTEGER NOT NULL,
    "request" JSONB,

    CONSTRAINT "DatasetScorer_pkey" PRIMARY KEY ("datasetId","metric")
);

-- CreateTable
CREATE TABLE "Score" (
    "pairId" INTEGER NOT NULL,
    "scorerId" INTEGER NOT NULL,
    "value" DOUBLE PRECISION,
    "counts" DOUBLE PRECISION[],
    "note" TEXT,
    "detail" JSONB,

    CONSTRAINT "Score_pkey" PRIMARY KEY ("pairId","scorerId")
);

-- CreateTable
CREATE TABLE "Mining" (
    "datasetId" TEXT NOT NULL,
    "funnel" JSONB NOT NULL DEFAULT '[]',
    "notices" TEXT[],
    "signature" TEXT,
    "selections" JSONB NOT NULL DEFAULT '[]',

    CONSTRAINT "Mining_pkey" PRIMARY KEY ("datasetId")
);

-- CreateTable
CREATE TABLE "MiningChunk" (
    "datasetId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "start" INTEGER NOT NULL,
    "size" INTEGER NOT NULL,
    "records" JSONB NOT NULL,

    CONSTRAINT "MiningChunk_pkey" PRIMARY KEY ("datasetId","kind","start")
);

-- CreateTable
CREATE TABLE "SentenceVector" (
    "datasetId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "vector" BYTEA NOT NULL,

    CONSTRAINT "SentenceVector_pkey" PRIMARY KEY ("datasetId","key")
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "passwordHash" TEXT,
    "oidcIdentity" TEXT,
    "isAdmin" BOOLEAN NOT NULL DEFAULT false,
    "sessionVersion" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',
    "raterCount" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Membership" (
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" "Role" NOT NULL,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("projectId","userId")
);

-- CreateTable
CREATE TABLE "Ticket" (
    "id" TEXT NOT NULL,
    "kind" "TicketKind" NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "email" TEXT,
    "role" "Role",
    "projectId" TEXT,
    "userId" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Ticket_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Throttle" (
    "key" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "endsAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Throttle_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "RatingSet" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "summary" JSONB NOT NULL DEFAULT '{}',
    "raterNames" JSONB NOT NULL DEFAULT '{}',
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "RatingSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RatingSetChunk" (
    "ratingSetId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "RatingSetChunk_pkey" PRIMARY KEY ("ratingSetId","revision","position")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "datasetId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "status" "RunStatus" NOT NULL DEFAULT 'running',
    "stage" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "queuedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RunPart" (
    "id" SERIAL NOT NULL,
    "runId" TEXT NOT NULL,
    "stage" INTEGER NOT NULL,
    "task" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "input" JSONB NOT NULL,
    "urgent" BOOLEAN NOT NULL DEFAULT false,
    "total" INTEGER,
    "unit" TEXT NOT NULL DEFAULT '',
    "done" INTEGER NOT NULL DEFAULT 0,
    "reused" INTEGER NOT NULL DEFAULT 0,
    "secondsPerUnit" DOUBLE PRECISION,
    "signature" TEXT,
    "devices" TEXT[],
    "download" JSONB,
    "report" JSONB,
    "error" TEXT,

    CONSTRAINT "RunPart_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RunStep" (
    "id" SERIAL NOT NULL,
    "partId" INTEGER NOT NULL,
    "work" JSONB,
    "size" INTEGER NOT NULL DEFAULT 0,
    "rank" INTEGER NOT NULL DEFAULT 0,
    "state" "StepState" NOT NULL DEFAULT 'waiting',
    "leasedUntil" TIMESTAMP(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "RunStep_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RunFailure" (
    "id" SERIAL NOT NULL,
    "partId" INTEGER NOT NULL,
    "item" TEXT NOT NULL,
    "note" TEXT NOT NULL,

    CONSTRAINT "RunFailure_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Study" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "datasetId" TEXT,
    "name" TEXT NOT NULL,
    "status" "StudyStatus" NOT NULL DEFAULT 'draft',
    "design" JSONB NOT NULL,
    "fingerprint" TEXT,
    "textLang" TEXT NOT NULL DEFAULT 'en',
    "openLinkNonce" TEXT,
    "openLinkHash" TEXT,
    "withdrawn" TEXT[],
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "launchedAt" TIMESTAMP(3),

    CONSTRAINT "Study_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Unit" (
    "id" SERIAL NOT NULL,
    "studyId" TEXT NOT NULL,
    "item" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "output" TEXT NOT NULL,
    "systems" TEXT[],
    "pairId" INTEGER,

    CONSTRAINT "Unit_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Item" (
    "id" SERIAL NOT NULL,
    "studyId" TEXT NOT NULL,
    "purpose" "Purpose" NOT NULL,
    "position" INTEGER NOT NULL,
    "phase" INTEGER NOT NULL,
    "sourceKey" TEXT NOT NULL,
    "shownKeys" TEXT[],
    "unitIds" INTEGER[],
    "expectation" JSONB,

    CONSTRAINT "Item_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Seat" (
    "itemId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "studyId" TEXT NOT NULL,
    "phase" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "participationId" TEXT,
    "leasedUntil" TIMESTAMP(3),
    "filled" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Seat_pkey" PRIMARY KEY ("itemId","number")
);

-- CreateTable
CREATE TABLE "Rater" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "pseudonym" TEXT NOT NULL,
    "label" TEXT,
    "identity" TEXT,
    "isMember" BOOLEAN NOT NULL DEFAULT false,
    "simulated" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Rater_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Participation" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "raterId" TEXT NOT NULL,
    "linkNonce" TEXT NOT NULL,
    "linkHash" TEXT,
    "viaOpenLink" BOOLEAN NOT NULL DEFAULT false,
    "startedAt" TIMESTAMP(3),
    "questionnaire" JSONB,
    "qualified" BOOLEAN,
    "screensServed" INTEGER NOT NULL DEFAULT 0,
    "screensDone" INTEGER NOT NULL DEFAULT 0,
    "submissions" INTEGER NOT NULL DEFAULT 0,
    "finishedAt" TIMESTAMP(3),
    "excludedAt" TIMESTAMP(3),
    "excludedBy" TEXT,
    "exclusionReason" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Participation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Assignment" (
    "id" TEXT NOT NULL,
    "itemId" INTEGER NOT NULL,
    "participationId" TEXT NOT NULL,
    "purpose" "Purpose" NOT NULL,
    "sequence" INTEGER NOT NULL,
    "unitIds" INTEGER[],
    "state" "AssignmentState" NOT NULL DEFAULT 'open',
    "revision" INTEGER NOT NULL DEFAULT 0,
    "tainted" BOOLEAN NOT NULL DEFAULT false,
    "passed" BOOLEAN,
    "servedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Assignment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Submission" (
    "assignmentId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "activeMs" INTEGER,
    "comment" TEXT,
    "skipReason" TEXT,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Submission_pkey" PRIMARY KEY ("assignmentId","revision")
);

-- CreateTable
CREATE TABLE "Rating" (
    "assignmentId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "unitId" INTEGER NOT NULL,
    "criterion" TEXT NOT NULL,
    "score" INTEGER NOT NULL,

    CONSTRAINT "Rating_pkey" PRIMARY KEY ("assignmentId","revision","unitId","criterion")
);

-- CreateTable
CREATE TABLE "Exposure" (
    "raterId" TEXT NOT NULL,
    "textKey" TEXT NOT NULL,
    "assignmentId" TEXT NOT NULL,

    CONSTRAINT "Exposure_pkey" PRIMARY KEY ("raterId","textKey","assignmentId")
);

-- CreateIndex
CREATE UNIQUE INDEX "Text_projectId_hash_key" ON "Text"("projectId", "hash");

-- CreateIndex
CREATE INDEX "Pair_outputTextId_idx" ON "Pair"("outputTextId");

-- CreateIndex
CREATE UNIQUE INDEX "Pair_sourceTextId_outputTextId_key" ON "Pair"("sourceTextId", "outputTextId");

-- CreateIndex
CREATE INDEX "Dataset_projectId_idx" ON "Dataset"("projectId");

-- CreateIndex
CREATE INDEX "Source_datasetId_id_idx" ON "Source"("datasetId", "id");

-- CreateIndex
CREATE INDEX "Source_textId_idx" ON "Source"("textId");

-- CreateIndex
CREATE UNIQUE INDEX "Source_datasetId_item_key" ON "Source"("datasetId", "item");

-- CreateIndex
CREATE UNIQUE INDEX "System_datasetId_name_key" ON "System"("datasetId", "name");

-- CreateIndex
CREATE INDEX "Output_systemId_idx" ON "Output"("systemId");

-- CreateIndex
CREATE INDEX "Output_pairId_idx" ON "Output"("pairId");

-- CreateIndex
CREATE UNIQUE INDEX "Output_sourceId_systemId_key" ON "Output"("sourceId", "systemId");

-- CreateIndex
CREATE UNIQUE INDEX "Scorer_signature_key" ON "Scorer"("signature");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "User_oidcIdentity_key" ON "User"("oidcIdentity");

-- CreateIndex
CREATE INDEX "Membership_userId_idx" ON "Membership"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Ticket_tokenHash_key" ON "Ticket"("tokenHash");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_tokenHash_key" ON "ApiToken"("tokenHash");

-- CreateIndex
CREATE INDEX "ApiToken_userId_idx" ON "ApiToken"("userId");

-- CreateIndex
CREATE INDEX "AuditEntry_projectId_id_idx" ON "AuditEntry"("projectId", "id");

-- CreateIndex
CREATE INDEX "RatingSet_projectId_idx" ON "RatingSet"("projectId");

-- CreateIndex
CREATE INDEX "Run_projectId_createdAt_idx" ON "Run"("projectId", "createdAt");

-- CreateIndex
CREATE INDEX "Run_datasetId_idx" ON "Run"("datasetId");

-- CreateIndex
CREATE INDEX "Run_status_idx" ON "Run"("status");

-- CreateIndex
CREATE INDEX "RunPart_runId_idx" ON "RunPart"("runId");

-- CreateIndex
CREATE INDEX "RunStep_partId_state_rank_id_idx" ON "RunStep"("partId", "state", "rank", "id");

-- CreateIndex
CREATE INDEX "RunFailure_partId_idx" ON "RunFailure"("partId");

-- CreateIndex
CREATE UNIQUE INDEX "Study_openLinkHash_key" ON "Study"("openLinkHash");

-- CreateIndex
CREATE INDEX "Study_projectId_idx" ON "Study"("projectId");

-- CreateIndex
CREATE INDEX "Unit_studyId_id_idx" ON "Unit"("studyId", "id");

-- CreateIndex
CREATE INDEX "Unit_pairId_idx" ON "Unit"("pairId");

-- CreateIndex
CREATE INDEX "Item_studyId_purpose_position_idx" ON "Item"("studyId", "purpose", "position");

-- CreateIndex
CREATE INDEX "Item_studyId_sourceKey_idx" ON "Item"("studyId", "sourceKey");

-- CreateIndex
CREATE INDEX "Seat_studyId_filled_phase_position_idx" ON "Seat"("studyId", "filled", "phase", "position");

-- CreateIndex
CREATE UNIQUE INDEX "Seat_participationId_itemId_key" ON "Seat"("participationId", "itemId");

-- CreateIndex
CREATE UNIQUE INDEX "Rater_projectId_pseudonym_key" ON "Rater"("projectId", "pseudonym");

-- CreateIndex
CREATE UNIQUE INDEX "Rater_projectId_identity_key" ON "Rater"("projectId", "identity");

-- CreateIndex
CREATE UNIQUE INDEX "Participation_linkHash_key" ON "Participation"("linkHash");

-- CreateIndex
CREATE INDEX "Participation_raterId_idx" ON "Participation"("raterId");

-- CreateIndex
CREATE UNIQUE INDEX "Participation_studyId_raterId_key" ON "Participation"("studyId", "raterId");

-- CreateIndex
CREATE UNIQUE INDEX "Assignment_itemId_participationId_purpose_key" ON "Assignment"("itemId", "participationId", "purpose");

-- CreateIndex
CREATE UNIQUE INDEX "Assignment_participationId_sequence_key" ON "Assignment"("participationId", "sequence");

-- CreateIndex
CREATE UNIQUE INDEX "Submission_assignmentId_key_key" ON "Submission"("assignmentId", "key");

-- CreateIndex
CREATE INDEX "Rating_unitId_idx" ON "Rating"("unitId");

-- AddForeignKey
ALTER TABLE "Text" ADD CONSTRAINT "Text_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pair" ADD CONSTRAINT "Pair_sourceTextId_fkey" FOREIGN KEY ("sourceTextId") REFERENCES "Text"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pair" ADD CONSTRAINT "Pair_outputTextId_fkey" FOREIGN KEY ("outputTextId") REFERENCES "Text"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Dataset" ADD CONSTRAINT "Dataset_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_textId_fkey" FOREIGN KEY ("textId") REFERENCES "Text"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "System" ADD CONSTRAINT "System_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Output" ADD CONSTRAINT "Output_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Output" ADD CONSTRAINT "Output_systemId_fkey" FOREIGN KEY ("systemId") REFERENCES "System"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Output" ADD CONSTRAINT "Output_pairId_fkey" FOREIGN KEY ("pairId") REFERENCES "Pair"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DatasetScorer" ADD CONSTRAINT "DatasetScorer_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DatasetScorer" ADD CONSTRAINT "DatasetScorer_scorerId_fkey" FOREIGN KEY ("scorerId") REFERENCES "Scorer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Score" ADD CONSTRAINT "Score_pairId_fkey" FOREIGN KEY ("pairId") REFERENCES "Pair"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Score" ADD CONSTRAINT "Score_scorerId_fkey" FOREIGN KEY ("scorerId") REFERENCES "Scorer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Mining" ADD CONSTRAINT "Mining_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MiningChunk" ADD CONSTRAINT "MiningChunk_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Mining"("datasetId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SentenceVector" ADD CONSTRAINT "SentenceVector_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ticket" ADD CONSTRAINT "Ticket_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ticket" ADD CONSTRAINT "Ticket_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RatingSet" ADD CONSTRAINT "RatingSet_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RatingSetChunk" ADD CONSTRAINT "RatingSetChunk_ratingSetId_fkey" FOREIGN KEY ("ratingSetId") REFERENCES "RatingSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunPart" ADD CONSTRAINT "RunPart_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunStep" ADD CONSTRAINT "RunStep_partId_fkey" FOREIGN KEY ("partId") REFERENCES "RunPart"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunFailure" ADD CONSTRAINT "RunFailure_partId_fkey" FOREIGN KEY ("partId") REFERENCES "RunPart"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Study" ADD CONSTRAINT "Study_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Study" ADD CONSTRAINT "Study_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Unit" ADD CONSTRAINT "Unit_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Unit" ADD CONSTRAINT "Unit_pairId_fkey" FOREIGN KEY ("pairId") REFERENCES "Pair"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Item" ADD CONSTRAINT "Item_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Seat" ADD CONSTRAINT "Seat_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Seat" ADD CONSTRAINT "Seat_participationId_fkey" FOREIGN KEY ("participationId") REFERENCES "Participation"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rater" ADD CONSTRAINT "Rater_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Participation" ADD CONSTRAINT "Participation_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Participation" ADD CONSTRAINT "Participation_raterId_fkey" FOREIGN KEY ("raterId") REFERENCES "Rater"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_participationId_fkey" FOREIGN KEY ("participationId") REFERENCES "Participation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Submission" ADD CONSTRAINT "Submission_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rating" ADD CONSTRAINT "Rating_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rating" ADD CONSTRAINT "Rating_unitId_fkey" FOREIGN KEY ("unitId") REFERENCES "Unit"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Exposure" ADD CONSTRAINT "Exposure_raterId_fkey" FOREIGN KEY ("raterId") REFERENCES "Rater"("id") ON DELETE CASCADE ON UPDATE CASCADE;
