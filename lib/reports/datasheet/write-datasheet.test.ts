import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import Markdown from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { describe, expect, it } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { bytesOf, ratingsOf, reportOf } from '../../analysis/testing/files'
import { simulateKinds } from '../../analysis/testing/simulate-kinds'
import { rows, setUpStudy } from '../../annotation/testing/set-up-study'
import { upload } from '../../formats/testing/uploads'
import { makePayment } from '../../pay/make-payment'
import { setPay } from '../../pay/set-pay'
import { readBundle } from '../../ratings/bundle/read-bundle'
import type { Evaluation } from '../../ratings/evaluation'
import { findSubject } from '../../ratings/find-subject'
import { parseKinds } from '../../ratings/files/kinds/list'
import { loadStudy } from '../../ratings/study/load-study'
import { estimate } from '../../stats/format'
import type { ExportName } from '../export-names'
import { writeExport } from '../write-export'
import { OPEN_MARK } from './write-datasheet'

useTestDatabase()

const file = (name: ExportName, evaluation: Evaluation) => bytesOf(writeExport(name, evaluation, reportOf(evaluation)))
const text = async (name: ExportName, evaluation: Evaluation) => String(await file(name, evaluation))

/** What stands under a question, for each time that it is asked. */
const answers = (sheet: string, number: string): string[] =>
  sheet
    .split(/^(?=\*\*\d|#)/m)
    .filter((block) => block.startsWith(`**${number} `))
    .map((block) => block.slice(block.indexOf('\n')).trim())

describe('the datasheet', () => {
  it('states a study’s design, pay and repeats, and its bundle gives the same sheet and methods', async () => {
    const guidelines = '# Read <b>this</b>\n\n- [a](https://example.org)\n```\n\\input{x}'
    const design = { guidelines, quota: 12, repeatEvery: 3, ratersPerItem: 2, questionnaire: [] }
    const { actor, key, rater } = await setUpStudy(rows(8, 2), 'blank', design)
    const same = 12 - new Set((await (await rater('Ada')).rateAll(4)).map(({ outputs }) => outputs[0])).size
    // The second rater answers half the scale higher whenever a text comes again.
    const [changing, seen] = [await rater('Bea'), new Set<string>()]
    for (let done = 0; done < 12; done++) {
      const screen = await changing.screen()
      await changing.answer(screen, seen.has(screen.outputs[0]) ? 4 : 2)
      seen.add(screen.outputs[0])
    }

    const unpaid = await loadStudy(key.studyId)
    expect(answers(await text('datasheet.md', unpaid), '3.2.2.2')[0]).toContain(OPEN_MARK)
    const versions = new Set([(await findSubject(actor, key)).version])
    await setPay(actor, { ...key, currency: 'EUR', reward: 250 })
    versions.add((await findSubject(actor, key)).version)
    expect(await text('methods.txt', await loadStudy(key.studyId))).toContain('payments of EUR 5.00 were still due')
    await makePayment(actor, key)
    expect(versions.add((await findSubject(actor, key)).version).size).toBe(3)

    const study = await loadStudy(key.studyId)
    const [sheet, methods] = [await text('datasheet.md', study), await text('methods.txt', study)]
    expect(methods).toMatch(/2 people took up a personal invitation; 2 completed.*took a median.*was EUR 2\.50, or EUR/)
    expect(methods).not.toContain('still due')
    expect(answers(sheet, '3.2.2.2')).toEqual([expect.stringMatching(/^The reward for completing was EUR 2\.50[^>]*$/)])
    const changed = 12 - seen.size
    expect(Math.min(same, changed)).toBeGreaterThan(0)
    const pairs = same + changed
    expect(study.about.study?.repeats).toEqual([{ criterion: 'quality', pairs, same, distance: changed / 2 / pairs }])
    expect(answers(sheet, '4.3.12.2')[0]).toContain(`Of ${pairs} repeated answers, ${same} (`)
    expect(sheet).not.toMatch(/\b(Ada|Bea)\b/)
    const html = renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, sheet))
    expect(html).toContain('# Read &lt;b&gt;this&lt;/b&gt;\n\n- [a](https://example.org)\n```\n\\input{x}')
    expect(html).not.toContain('<a ')

    const zip = await file('bundle.zip', study)
    const { evaluation } = (await readBundle(() => upload('bundle.zip', zip)))!
    expect([await text('datasheet.md', evaluation), await text('methods.txt', evaluation)]).toEqual([sheet, methods])
  })

  it('describes each kind of question, with the agreement of the report', async () => {
    const mixed = simulateKinds({ sources: 12, systems: [0.5, 0, -0.5], meetings: 'all' }, 1)
    const sheet = await text('datasheet.md', mixed)
    const forms = [/relative/, /classification/, /classification/, /errors/]
    expect(answers(sheet, '4.3.8')).toEqual(forms.map((form) => expect.stringMatching(form)))
    const leads = reportOf(mixed).criteria.map((each) => 'lead' in each && Object(each.agreement)[each.lead])
    expect(answers(sheet, '4.3.11.2')).toEqual(leads.map((lead) => expect.stringContaining(estimate(lead))))

    const written = await ratingsOf(['item,rater,score', '1,r,It reads well'], { kinds: parseKinds(['text']) })
    expect(answers(await text('datasheet.md', written), '4.3.6')[0]).toContain('own words')
  })

  it('claims nothing about how imported ratings were collected', async () => {
    const sheet = await text('datasheet.md', await ratingsOf(['item,rater,score', '1,a,1', '1,b,2', '2,a,5']))
    for (const number of ['3.1.2', '3.2.3', '3.2.4', '3.3.2', '3.3.4.2', '3.3.5', '4.3.5', '4.3.7', '4.3.12.1'])
      expect(answers(sheet, number)[0], number).toMatch(new RegExp(`^> \\*\\*${OPEN_MARK}`))
    const open = sheet.split(OPEN_MARK).length - 1
    expect(sheet).toContain(`${open} of the ${sheet.match(/^\*\*\d/gm)!.length} questions`)
  })
})
