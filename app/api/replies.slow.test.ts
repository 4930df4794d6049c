import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { MODEL, useMockHub } from '@/inference/onnx/store/fixtures/mock-hub'
import { packageRoot } from '@/lib/package-root'
import { exportNames } from '@/lib/reports/export-names'
import { startServer, waitFor } from '@/scripts/dev/testing/server'
import { bearer, Client, password, tokenIn } from '../testing/client'
import { fillIn, populate } from '../testing/populate'
import { ReplyChecker } from '../testing/reply-checker'

// Every call of the API that is made here has its reply checked. A new GET needs nothing, if `populate` has a value
// for each field of its path. Any other new endpoint needs one call in one of these functions.

async function useModels({ owner }) {
  await owner.api('GET', `/models/size?name=${MODEL}`)
  await owner.api('POST', '/models', { name: MODEL })
  const isReady = ({ id, state }) => id === MODEL && state === 'ready'
  await waitFor('the download', async () => (await owner.api('GET', '/models')).models.some(isReady))
}

async function useData({ owner, ids }) {
  const project = `/projects/${ids.projectId}`
  await owner.api('POST', `${project}/previews?file=texts.csv`, 'item,text\n1,One text.\n2,Another text.')
  const { id } = await owner.api('POST', `${project}/datasets?file=texts.txt&lang=en`, 'One text. It has two parts.')
  const dataset = `${project}/datasets/${id}`
  for (const [action, input] of [
    ['generate', { systems: [{ generator: 'copy' }] }],
    ['score', { metrics: ['self-bleu'] }],
  ]) {
    const batch = `${project}/batches/${(await owner.api('POST', `${dataset}/${action}`, input)).id}`
    await owner.awaitBatch(batch)
    await owner.api('POST', `${batch}/cancel`)
  }
  await owner.api('POST', `${dataset}/generate/forecast`, { systems: [{ generator: 'paraphrase' }] })
  const referenced = await owner.api(
    'POST',
    `${project}/datasets?file=ref.txt&kind=reference-lines&datasetId=${id}`,
    'A text in two parts.',
  )
  await owner.awaitBatch(`${project}/batches/${referenced.batchId}`)
  await owner.awaitBatch(`${project}/batches/${(await owner.api('POST', `${dataset}/score-sources`)).id}`)
  await owner.api(
    'POST',
    `${project}/datasets?file=own.csv&kind=scores&keepOutcome=true&datasetId=${id}`,
    'item,own,note\n1,0.5,x',
  )
  await owner.api('DELETE', `${project}/import-outcome`)
  await owner.api('GET', `${dataset}/pairs`)
  await owner.api('GET', `${dataset}/table?baseline=copy`)
  for (const format of ['tex', 'md', 'csv', 'xlsx'])
    await owner.api('GET', `${dataset}/export/table?file=scores.${format}`)
  await owner.api('PATCH', `${dataset}/own-scores`, { metric: 'own', lowerIsBetter: true })
  await owner.api('DELETE', `${dataset}/own-scores`, { metric: 'own' })
  for (const format of ['csv', 'jsonl', 'xlsx', 'txt'])
    await owner.api('GET', `${dataset}/export/sources?format=${format}`)
  await owner.api('PATCH', dataset, { name: 'Renamed' })
  const { systems, variants } = await owner.api('GET', dataset)
  await owner.api('POST', `${dataset}/variants/${variants[0].scorerId}/show`)
  await owner.api('PATCH', `${dataset}/systems/${systems[0].id}`, { name: 'Renamed' })
  await owner.api('DELETE', `${dataset}/systems/${systems[0].id}`)
  await owner.api('POST', `${project}/datasets?file=more.txt&datasetId=${id}`, 'A mistake.')
  await owner.api('DELETE', `${dataset}/sources/${(await owner.api('GET', `${dataset}/sources`)).items[1].id}`)
  await owner.api('DELETE', dataset)
}

/** Mines pairs with the mock hub’s model, which is German, and has a simulated rater judge enough of them for cuts to be suggested. */
async function useMining({ owner, ids }) {
  const project = `/projects/${ids.projectId}`
  const corpus = Array.from({ length: 30 }, (_, at) => `Der Zug Nummer ${at} kommt ${'sehr '.repeat(at % 5)}spät.`)
  const articles = await owner.api('POST', `${project}/datasets?file=articles.txt&lang=de`, corpus.join('\n'))
  const options = { model: MODEL, filter: false, clean: false, threshold: 0.5 }
  const { id, datasetId } = await owner.api('POST', `${project}/datasets/${articles.id}/mine`, { options })
  await owner.awaitBatch(`${project}/batches/${id}`)
  const mined = `${project}/datasets/${datasetId}`
  await owner.api('POST', `${mined}/selections`, { range: ['cosine:0.5..'] })
  for (const part of ['mining', 'pairs', 'sources']) await owner.api('GET', `${mined}/${part}`)

  const design = { ratersPerItem: 1, practice: [], checkEvery: null, sample: { size: 24 } }
  const { id: studyId } = await owner.api('POST', `${project}/studies`, { datasetId, protocol: 'sentence', design })
  const study = `${project}/studies/${studyId}`
  await owner.api('POST', `${study}/launch`)
  const { items } = await owner.api('POST', `${study}/raters`, { names: ['Simulated'] })
  await rate(new Client(owner.url, bearer(tokenIn(items[0].link))), 24)
  await owner.api('GET', `${mined}/suggested-cuts?studyId=${studyId}`)
}

async function rate(rater, screens) {
  const { criteria } = await rater.api('GET', '/rate')
  let step = await rater.api('POST', '/rate/begin', { consent: true })
  for (let done = 0; done < screens && step.state === 'screen'; done++) {
    const { id, source, outputs } = step.screen
    const asked = criteria.filter(({ showsSource }) => showsSource === (source !== null))
    const answers = outputs.map(() => Object.fromEntries(asked.map(({ name, max }) => [name, max])))
    step = (await rater.api('POST', `/rate/screens/${id}`, { key: id, answers, comment: 'Simulated.' })).next
  }
  await rater.api('GET', '/rate/progress')
}

async function useStudies({ owner, ids, draftId, raterToken, openToken }) {
  const studies = `/projects/${ids.projectId}/studies`
  const draft = `${studies}/${draftId}`
  await owner.api('PUT', draft, { design: (await owner.api('GET', draft)).design })
  for (const part of ['preview', 'plan?ratings=600']) await owner.api('GET', `${draft}/${part}`)
  await owner.api('DELETE', draft)

  await rate(new Client(owner.url, bearer(raterToken)), 8)
  const { token } = await new Client(owner.url, bearer(openToken)).api('POST', '/rate/join', { participant: 'P1' })
  const joined = new Client(owner.url, bearer(token))
  await joined.api('POST', '/rate/begin', { consent: true })
  await joined.api('POST', '/rate/next')
  await joined.api('POST', '/rate/finish')
  await joined.api('DELETE', '/rate', { confirm: true })
  for (const { id } of (await owner.api('GET', studies)).items) await owner.api('GET', `${studies}/${id}/remarks`)

  const design = { practice: [], practiceToPass: 0, rounds: { count: 2, criterion: 'quality' } }
  const inRounds = await owner.api('POST', studies, { datasetId: ids.datasetId, protocol: 'blank', design })
  await owner.api('POST', `${studies}/${inRounds.id}/launch`)
  await owner.api('POST', `${studies}/${inRounds.id}/rounds`, { after: 1 })
  for (const part of ['progress', 'results']) await owner.api('GET', `${studies}/${inRounds.id}/${part}`)

  const study = `${studies}/${ids.studyId}`
  const small = await owner.api('POST', `${study}/follow-ups`, { size: 3, sources: 'any', raters: 'passed' })
  await owner.api('POST', `${studies}/${small.id}/launch`)
  await owner.api('POST', `${studies}/${small.id}/extensions`, { sources: 2 })
  for (const part of ['changes', 'earlier-raters', 'extensions/preview', 'results'])
    await owner.api('GET', `${studies}/${small.id}/${part}`)
  for (const file of exportNames.filter((name) => /^(human|agreement|methods|bundle)\./.test(name)))
    await owner.api('GET', `${study}/exports/${file}`)
  await owner.api('PUT', `${study}/status`, { status: 'running' })
  const rater = `${study}/raters/${ids.participationId}`
  await owner.api('POST', `${rater}/link`)
  await owner.api('DELETE', `${rater}/link`)
  await owner.api('PUT', `${rater}/exclusion`, { reason: 'A test.' })
  await owner.api('GET', `${study}/results`)
  const [{ pseudonym }] = (await owner.api('GET', `${study}/raters`)).items.filter(({ exclusion }) => exclusion)
  await owner.api('DELETE', `${rater}/exclusion`)
  await owner.api('DELETE', `${rater}/identity`, { confirm: pseudonym })
  await owner.api('DELETE', rater, { confirm: pseudonym })
}

async function usePay({ owner, ids }) {
  const studies = `/projects/${ids.projectId}/studies`
  const { id } = await owner.api('POST', studies, { datasetId: ids.datasetId, protocol: 'blank', design: { quota: 2 } })
  const study = `${studies}/${id}`
  await owner.api('POST', `${study}/launch`)
  const { items } = await owner.api('POST', `${study}/raters`, { names: ['A1WORKER'] })
  await owner.api('PUT', `${study}/pay`, { service: 'mturk', currency: 'USD', reward: 100, hourlyRate: 1200 })
  await rate(new Client(owner.url, bearer(tokenIn(items[0].link))), 2)
  await owner.api('POST', `${study}/pay/assignments?file=batch.csv`, 'WorkerId,AssignmentId\nA1WORKER,3X')
  const { number } = await owner.api('POST', `${study}/pay/payments`)
  for (const part of ['pay', 'pay/file', `pay/file?list=approve&payment=${number}`, 'results'])
    await owner.api('GET', `${study}/${part}`)
  await owner.api('DELETE', `${study}/pay/payments`, { number })
  await owner.api('DELETE', `${study}/pay`)
}

async function useAdjudication({ owner, ids, adjudicatorToken }) {
  const study = `/projects/${ids.projectId}/studies/${ids.studyId}`
  const expert = new Client(owner.url, bearer(adjudicatorToken))
  await owner.api('PATCH', `${study}/adjudication`, { threshold: 0 })
  await expert.api('GET', '/adjudicate')
  const { id } = await expert.api('POST', '/adjudicate/next')
  const dispute = `/adjudicate/disputes/${id}`
  const { answers } = await expert.api('POST', `${dispute}/open`)
  await expert.api('POST', `${dispute}/decisions`, { answer: answers[0].answer, reason: 'Simulated.' })
  await expert.api('POST', `${dispute}/open`)
  await expert.api('GET', '/adjudicate/disputes?show=decided')
  for (const format of ['csv', 'jsonl', 'xlsx']) await owner.api('GET', `${study}/gold-labels/file?format=${format}`)
  const { id: draftId } = await owner.api('POST', `${study}/copies`)
  await owner.api('POST', `${study}/gold-labels/reuse`, { labelIds: [id], as: 'practice', draftId })
  for (const part of ['link', 'identity'])
    await owner.api('DELETE', `${study}/adjudicators/${ids.adjudicatorId}/${part}`)
}

async function useImportedRatings({ owner, ids }) {
  const ratings = `/projects/${ids.projectId}/ratings`
  const set = `${ratings}/${ids.ratingSetId}`
  await owner.api(
    'POST',
    `${ratings}/previews?file=simulated.csv`,
    'item,system,rater,criterion,score\n1,a,r,fluency,3',
  )
  const scores = Array.from({ length: 24 }, (_, row) => `${row >> 1},${'ab'[row % 2]},${(row * row) % 11}`)
  await owner.api('POST', `${set}/scores?file=scores.csv`, ['item,system,mine', ...scores].join('\n'))
  await owner.api('GET', `${set}/results/scatter?metric=mine&criterion=fluency`)
  await owner.api('DELETE', `${set}/scores`, { metric: 'mine' })
}

async function useAccounts({ owner, ids, invitationToken }) {
  const project = `/projects/${ids.projectId}`
  const member = await new Client(owner.url).signUp(invitationToken, 'invited@example.org')
  const { id: userId, email } = await member.api('GET', '/account')
  await owner.api('PATCH', `${project}/members/${userId}`, { role: 'researcher' })
  await owner.api('DELETE', `${project}/members/${userId}`)
  const { link } = await owner.api('POST', `${project}/invitations`, { email, role: 'viewer' })
  await member.api('POST', '/account/memberships', { token: tokenIn(link) })
  await owner.api('POST', `${project}/invitations`, { email: 'another@example.org', role: 'viewer' })
  const { invitations } = await owner.api('GET', `${project}/members`)
  await owner.api('DELETE', `${project}/invitations/${invitations[0].id}`)
  await owner.api('POST', '/admin/reset-links', { email })
  await member.api('PUT', '/account/password', { current: password, password: `new ${password}` })
  expect((await owner.fetch('POST', '/api/v1/projects', { name: '' })).status).toBe(400)
  await owner.api('POST', '/projects', { name: 'Another project' })
}

async function removeThings({ owner, ids }) {
  const project = `/projects/${ids.projectId}`
  await owner.api('POST', `${project}/batches/${ids.batchId}/retry`)
  await owner.api('DELETE', '/models', { name: MODEL })
  await owner.api('DELETE', `${project}/ratings/${ids.ratingSetId}`)
  await owner.api('DELETE', `/account/tokens/${ids.tokenId}`)
  await owner.api('PATCH', project, { name: 'Done', description: '' })
  await owner.api('DELETE', project, { confirm: 'Done' })
  await owner.api('GET', '/admin/audit')
}

test('every endpoint replies as the served document says, with no field undeclared', async () => {
  const hub = await useMockHub()
  const tiny = path.join(packageRoot, 'inference/metrics/neural/fixtures/tiny/bert')
  hub.files = Object.fromEntries(fs.readdirSync(tiny).map((name) => [name, fs.readFileSync(path.join(tiny, name))]))
  const server = await startServer({ database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded' })
  onTestFinished(server.stop)
  const api = `${server.url}/api/v1`
  const checker = new ReplyChecker(await (await fetch(`${api}/openapi.json`)).json())

  const send = fetch
  vi.stubGlobal('fetch', async (url, request) => {
    const response = await send(url, request)
    if (url.startsWith(api)) await checker.check(request.method, url.slice(api.length).split('?')[0], response.clone())
    return response
  })
  onTestFinished(() => void vi.unstubAllGlobals())

  const world = await populate(server)
  for (const use of [useModels, useData, useMining, useAdjudication, useImportedRatings]) await use(world)
  for (const route of [...checker.unchecked].filter((each) => each.startsWith('GET '))) {
    await world.owner.fetch('GET', `/api/v1${fillIn(route.slice(4), world.ids)}?metric=self-bleu&criterion=relevancy`)
  }
  for (const use of [useStudies, usePay, useAccounts, removeThings]) await use(world)

  expect([...new Set(checker.problems)]).toEqual([])
  expect([...checker.unchecked]).toEqual([])
})
