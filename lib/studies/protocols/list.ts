import type { Design, DesignInput } from '../design'
import { blankProtocol } from './blank'
import { documentProtocol } from './document'
import { sentenceProtocol } from './sentence'

export const protocols = { document: documentProtocol, sentence: sentenceProtocol, blank: blankProtocol }

export type ProtocolName = keyof typeof protocols
export const protocolNames = Object.keys(protocols) as ProtocolName[]

export const protocolDesign = (name: ProtocolName, language: Design['language']): DesignInput =>
  protocols[name].design(language)
