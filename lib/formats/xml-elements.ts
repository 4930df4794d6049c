import { Parser } from 'saxen'
import { limits } from './limits'

export interface XmlElement {
  /** Like the names of its attributes, it has no namespace prefix. */
  name: string
  parent?: string
  attributes: Record<string, string | undefined>
  /** What stands directly between its tags. */
  text: string
}

/** The parser reads an unfinished tag or text again with every chunk. A text at its limit has room for escapes here. */
const MOST_BETWEEN_TAGS = 5 * limits.textCharacters
const MOST_DEPTH = 64

const local = (name: string) => name.slice(name.indexOf(':') + 1)

/** The elements of an XML stream as they end, so children come before their parent. One list for each chunk. */
export async function* xmlElements(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<XmlElement[]> {
  const open: XmlElement[] = []
  const ended: XmlElement[] = []
  let sinceTag = 0
  const addText = (text: string) => {
    if (open.length > 0) open[open.length - 1].text += text
  }
  const parser = new Parser()
  parser.on('openTag', (name, attributesOf, decode) => {
    const attributes: XmlElement['attributes'] = {}
    for (const [key, value] of Object.entries(attributesOf())) attributes[local(key)] = decode(value)
    open.push({ name: local(name), parent: open.at(-1)?.name, attributes, text: '' })
    if (open.length > MOST_DEPTH) throw new Error('its XML is nested too deeply')
    sinceTag = 0
  })
  parser.on('closeTag', () => void ended.push(open.pop()!))
  parser.on('text', (text, decode) => addText(decode(text)))
  parser.on('cdata', addText)

  const decoder = new TextDecoder()
  for await (const chunk of bytes) {
    if ((sinceTag += chunk.length) > MOST_BETWEEN_TAGS) throw new Error('a cell is far too long')
    parser.write(decoder.decode(chunk, { stream: true }))
    yield ended.splice(0)
  }
  parser.end()
}
