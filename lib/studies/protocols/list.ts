import type { Design, DesignInput } from '../design'
import { blankProtocol } from './blank'
import { documentProtocol } from './document'
import { errorsProtocol } from './errors'
import { preferenceProtocol } from './preference'
import { sentenceProtocol } from './sentence'
import { yesNoProtocol } from './yes-no'

export const protocols = {
  document: documentProtocol,
  sentence: sentenceProtocol,
  preference: preferenceProtocol,
  'yes-no': yesNoProtocol,
  errors: errorsProtocol,
  blank: blankProtocol,
}

export type ProtocolName = keyof typeof protocols
export const protocolNames = Object.keys(protocols) as ProtocolName[]

export const protocolDesign = (name: ProtocolName, language: Design['language']): DesignInput =>
  protocols[name].design(language)
