export { isMissingWord, parseNumber } from '../../formats/parse-number'
