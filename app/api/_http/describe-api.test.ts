import { Validator } from '@seriousme/openapi-schema-validator'
import { describe, expect, it } from 'vitest'
import { endpoints } from '../v1/_endpoints/list'
import { describeApi } from './describe-api'

const document = describeApi(endpoints, 'https://panel.example.org')
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.values(methods).map((operation) => ({ path, ...operation })),
)

describe('the OpenAPI document', () => {
  it('is valid, and every reference in it resolves', async () => {
    const validator = new Validator()
    expect(await validator.validate(JSON.parse(JSON.stringify(document)))).toEqual({ valid: true })
    expect(() => validator.resolveRefs()).not.toThrow()
  })

  it('has every endpoint under a name of its own', () => {
    expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(endpoints.length)
  })

  it('declares every field of every path', () => {
    for (const { path, parameters = [] } of operations) {
      const declared = parameters.filter((parameter) => parameter.in === 'path').map(({ name }) => `{${name}}`)
      expect(declared.sort(), path).toEqual((path.match(/\{\w+\}/g) ?? []).sort())
    }
  })

  it('declares the fields of replies, and the media types of downloads', () => {
    const replyOf = (path) => document.paths[`/projects/{projectId}${path}`].get.responses[200].content
    expect(replyOf('/batches/{batchId}')['application/json'].schema).toEqual({ $ref: '#/components/schemas/Batch' })
    expect(document.components.schemas.Batch.properties).toMatchObject({
      createdAt: { type: 'string', format: 'date-time' },
      stage: { type: 'integer', description: expect.stringContaining('counted from 0') },
    })
    expect(Object.keys(replyOf('/studies/{studyId}/raters/file'))).toEqual(['text/csv'])
  })

  it('keeps whole numbers, patterns and the lengths of tuples as the schemas have them', () => {
    const { Mining, SystemMean } = document.components.schemas
    const generate = document.paths['/projects/{projectId}/datasets/{datasetId}/generate'].post
    expect(generate.requestBody.content['application/json'].schema.properties.seed.type).toBe('integer')
    expect('auto').toMatch(new RegExp(Mining.properties.batch.properties.options.properties.countries.pattern))
    expect(SystemMean.properties.rank).toMatchObject({ minItems: 2, maxItems: 2 })
  })

  it('states a limit for every text, list and record of every input', () => {
    function unlimited(schema, place: string): string[] {
      if (!schema) return []
      if (schema.$ref) return unlimited(document.components.schemas[schema.$ref.split('/').at(-1)], place)
      const is = (type) => [schema.type].flat().includes(type)
      const open =
        (is('string') && !schema.maxLength && !schema.enum && !schema.const) ||
        (is('array') && !schema.maxItems) ||
        (is('object') && (schema.additionalProperties || !schema.properties) && !schema.maxProperties)
      const { items, additionalProperties, properties = {}, anyOf = [], oneOf = [], allOf = [] } = schema
      return [
        ...(open ? [place] : []),
        ...Object.entries(properties).flatMap(([name, part]) => unlimited(part, `${place}.${name}`)),
        ...[items, additionalProperties].flatMap((part) => unlimited(part, `${place}.*`)),
        ...[...anyOf, ...oneOf, ...allOf].flatMap((part) => unlimited(part, place)),
      ]
    }
    expect(unlimited({ type: 'array', items: { type: ['string', 'null'] } }, 'tags')).toEqual(['tags', 'tags.*'])

    const inputs = operations.flatMap(({ operationId, parameters = [], requestBody }) =>
      [...parameters, { name: 'body', ...requestBody }].flatMap(({ name, schema, content }) =>
        unlimited(schema ?? content?.['application/json']?.schema, `${operationId} ${name}`),
      ),
    )
    expect(inputs).toEqual([])
  })

  it('puts each input where the server reads it', () => {
    const { get, post } = document.paths['/projects/{projectId}/datasets']
    expect(get.parameters).toContainEqual(expect.objectContaining({ name: 'limit', in: 'query', required: false }))
    expect(post.parameters).toContainEqual(expect.objectContaining({ name: 'columns', content: expect.anything() }))
    expect(post.requestBody?.content).toHaveProperty(['application/octet-stream'])
    const create = document.paths['/projects/{projectId}/studies'].post
    expect(create.requestBody?.content).toMatchObject({ 'application/json': { schema: { required: ['datasetId'] } } })
  })
})
