import { expect, test } from 'vitest'
import { z } from 'zod'
import { describeApi } from '../api/_http/describe-api'
import { endpoint, nothing } from '../api/_http/endpoint'
import { ReplyChecker } from './reply-checker'

const thing = z.object({ at: z.date() }).meta({ id: 'Thing' })
const reply = z.object({ thing: thing.nullable() })
const document = describeApi([endpoint({ method: 'GET', path: '/thing', summary: '', input: nothing, reply })], '')

async function problemsOf(response) {
  const checker = new ReplyChecker(document)
  await checker.check('GET', '/thing', response)
  return checker.problems.join('\n')
}

test('passes a reply that is as declared', async () => {
  for (const thing of [null, { at: new Date() }]) expect(await problemsOf(Response.json({ thing }))).toBe('')
})

test('finds a field that is undeclared, missing or wrong, and an undeclared media type', async () => {
  expect(await problemsOf(Response.json({ thing: { at: new Date(), secret: 1 } }))).toMatch(/additional.*secret/)
  expect(await problemsOf(Response.json({}))).toMatch(/required property 'thing'/)
  expect(await problemsOf(Response.json({ thing: { at: 'today' } }))).toMatch(/date-time/)
  expect(await problemsOf(new Response('text'))).toMatch(/does not declare 200 text\/plain/)
})
