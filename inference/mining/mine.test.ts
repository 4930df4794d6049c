import { mkdtemp, rm } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import type { Article } from './article-filters'
import { collectSentences } from './collect-sentences'
import { mine } from './mine'
import { miningOptions } from './options'
import { wordModels } from './testing/word-models'

const collect = (articles: Article[], options: object, lang = 'de') =>
  collectSentences(() => articles, lang, miningOptions.parse(options))
const removed = (funnel: { stage: string; removed: number }[]) =>
  Object.fromEntries(funnel.filter((step) => step.removed > 0).map((step) => [step.stage, step.removed]))
const texts = async (text: string, lang: string) =>
  (await collect([{ id: '1', text }], { filter: false }, lang)).sentences.map((sentence) => sentence.text)

describe('collectSentences', () => {
  it("applies the paper's filters in order", async () => {
    const long = 'Der Gemeinderat tagte am Abend sehr lange'
    const { sentences, funnel } = await collect(
      [
        { id: 'austrian', domain: 'blatt.at', text: `${long}.` },
        { id: 'lonely', domain: 'blog.de', text: `${long}.` },
        { id: 'short', domain: 'www.bote.de', text: 'Zu kurz.' },
        { id: 'cut off', domain: 'bote.de', text: long },
        { id: 'kept', domain: 'https://Bote.de/a?b', text: `„${long}.“` },
      ],
      { minSourceArticles: 3, minCharacters: 20 },
    )
    expect(removed(funnel)).toEqual({ country: 1, 'source-size': 1, length: 1, ending: 1 })
    expect(sentences).toEqual([{ article: 'kept', text: `„${long}.“` }])
  })

  it('skips filters by domain when there is none, and names a filter that removes everything', async () => {
    const articles = [{ id: '1', text: 'Der Zug fällt heute aus.' }]
    expect((await collect(articles, { minCharacters: 0 })).notices).toHaveLength(2)
    await expect(collect(articles, {})).rejects.toMatchObject({
      commandMessage: expect.stringMatching(/length filter.*700.*--no-filter/),
    })
  })

  it('removes editorial lines, and keeps sentences that only resemble them', async () => {
    const german = `Von Anna Berg
      Kiel (dpa) – Die Fähre liegt fest. Von Kiel aus fährt heute kein Schiff. (dpa, 3.5.2021)
      Lesen Sie auch: Sturm im Norden
      Rückfragen an presse@example.org oder Tel. 0431 123456.`
    expect(await texts(german, 'de')).toEqual(['Die Fähre liegt fest.', 'Von Kiel aus fährt heute kein Schiff.'])
    const english = `By Sam Reed\nHULL, May 3 (Reuters) - The ferry is stuck. By Friday it may sail.\nClick here to subscribe.`
    expect(await texts(english, 'en')).toEqual(['The ferry is stuck.', 'By Friday it may sail.'])
  })

  it('drops what one source repeats, but keeps once what many sources report', async () => {
    const articles = ['a', 'b', 'c'].flatMap((id) => [
      { id, domain: 'bote.de', text: 'Der Bote erscheint täglich.' },
      { id, domain: `${id}.de`, text: 'Die Brücke bleibt gesperrt.' },
    ])
    const { sentences, funnel } = await collect(articles, { filter: false, boilerplateRepeats: 3 })
    expect(sentences).toEqual([{ article: 'a', text: 'Die Brücke bleibt gesperrt.' }])
    expect(removed(funnel)).toEqual({ duplicate: 4, boilerplate: 1 })
  })
})

describe('mine', () => {
  const articles = [
    { id: 'a', text: 'On Monday the bridge was shut. Prices rose again in spring.' },
    { id: 'b', text: 'The bridge was shut on Monday. Prices rose again, in spring!' },
  ]
  const options = miningOptions.parse({ filter: false })

  it('finds pairs with their articles, and drops trivial ones', async () => {
    const { pairs, funnel } = await mine(() => articles, { lang: 'en', options, models: wordModels() })
    expect(pairs).toMatchObject([
      {
        source: 'On Monday the bridge was shut.',
        output: 'The bridge was shut on Monday.',
        sourceArticle: 'a',
        outputArticle: 'b',
      },
    ])
    expect(removed(funnel)).toEqual({ trivial: 1 })
  })

  it('embeds only what it has not kept', async () => {
    const keepIn = await mkdtemp(path.join(os.tmpdir(), 'kept-'))
    onTestFinished(() => rm(keepIn, { recursive: true }))
    await mine(() => articles.slice(1), { lang: 'en', options, models: wordModels(), keepIn })
    const models = wordModels()
    const again = await mine(() => articles, { lang: 'en', options, models, keepIn })
    expect(models.embedded.toSorted()).toEqual(['On Monday the bridge was shut.', 'Prices rose again in spring.'])
    expect(again).toEqual(await mine(() => articles, { lang: 'en', options, models: wordModels() }))
  })
})
