import type { Step } from '@/lib/annotation/step'
import type { StudyView } from '@/lib/studies/get-study'
import { bearer, Client, tokenIn } from './client'
import type { Populated } from './populate'

/** How to find each thing that `plantIdentities` stores. */
export const secrets = {
  'a rater’s name': /Zenobia|Quillfeather/i,
  'a worker id': /worker7f3a/i,
  'an imported name': /Ignatius|Thistlewood|worker9c2e/i,
  'a rater’s link': /\/rate\/(join\/)?[\w-]{20}/,
  'a questionnaire answer': /Volapük/,
  'a comment': /My landlord/,
  'a reason for skipping': /My migraine/,
  'the completion code': /PAYME42/,
  'the address to return to': /crowd\.example/,
}

/** Simulated ratings by two raters whose names look alike, and one who is excluded. */
export function importedRatings(): string {
  const raters = ['Ignatius Thistlewood', 'ignatius thistlewood', 'worker9c2e']
  const rows = Array.from({ length: 36 }, (_, row) => {
    const excluded = row % 3 === 2 ? 'worker9c2e copied from R01' : ''
    const unit = Math.floor(row / 3)
    return [unit >> 1, 'ab'[unit % 2], raters[row % 3], 'fluency', 1 + (((row * row) % 7) % 5), excluded].join()
  })
  return ['item,system,rater,criterion,score,rater_excluded', ...rows].join('\n')
}

async function rate(rater: Client, criterion: string): Promise<void> {
  let step = await rater.api<Step>('POST', '/rate/begin', { questionnaire: ['Volapük'] })
  for (let done = 0; 'screen' in step && done < 3; done++) {
    const answers = step.screen.outputs.map(() => ({ [criterion]: done + 1 }))
    const given = done === 2 ? { skipReason: 'My migraine' } : { answers, comment: 'My landlord wrote this' }
    const address = `/rate/screens/${step.screen.id}`
    step = (await rater.api<{ next: Step }>('POST', address, { key: String(done), ...given })).next
  }
}

/** Adds a study and imported ratings, both simulated, that hold every kind of thing that viewers may not learn. */
export async function plantIdentities({
  owner,
  ids: { projectId, datasetId },
}: Pick<Populated, 'owner' | 'ids'>): Promise<{ studyId: string; ratingSetId: string }> {
  const project = `/projects/${projectId}`
  const design = {
    name: 'With a crowd',
    sample: { size: 1 },
    questionnaire: [{ question: 'Your first language?' }],
    recruitment: { completionCode: 'PAYME42', redirectUrl: 'https://crowd.example/done' },
  }
  const { id: studyId } = await owner.api('POST', `${project}/studies`, { datasetId, protocol: 'blank', design })
  const study = `${project}/studies/${studyId}`
  await owner.api('POST', `${study}/launch`)
  const as = (token: string): Client => new Client(owner.url, bearer(token))
  const open = await owner.api<{ link: string }>('PUT', `${study}/open-link`, { enabled: true })
  await owner.api('POST', `${study}/raters`, { names: ['Zenobia Quillfeather'] })
  await as(tokenIn(open.link)).api('POST', '/rate/join', { participant: 'worker7f3a' })
  const { items } = await owner.api<{ items: { id: string; link: string }[] }>('GET', `${study}/raters`)
  const [{ name: criterion }] = (await owner.api<StudyView>('GET', study)).design.criteria
  for (const { link } of items) await rate(as(tokenIn(link)), criterion)
  await owner.api('PUT', `${study}/raters/${items[1].id}/exclusion`, { reason: 'worker7f3a copied from Zenobia' })
  const imported = await owner.api('POST', `${project}/ratings?file=simulated-crowd.csv`, importedRatings())
  return { studyId, ratingSetId: imported.id }
}
