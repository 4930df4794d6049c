import { plainWords } from '@/inference/text/normalize'

const commonWords = {
  en: 'the and of to is that was with for it',
  de: 'der die das und ist nicht mit den von ein',
  fr: 'le les et est une dans pour qui du pas',
  es: 'el los las y es por con para una del',
  it: 'il di che è per non gli della sono con',
  nl: 'het een van dat niet zijn op voor met ook',
  pt: 'os não uma do da em com são ao foi',
}

/** A first guess for the upload form, from the commonest words of a few languages. */
export function guessLanguage(sample: string): string | undefined {
  const words = plainWords(sample.slice(0, 20_000))
  const [best, next] = Object.entries(commonWords)
    .map(([lang, common]) => {
      const known = new Set(common.split(' '))
      return { lang, hits: words.filter((word) => known.has(word)).length }
    })
    .sort((a, b) => b.hits - a.hits)
  return best.hits > next.hits * 1.5 && best.hits >= words.length / 25 ? best.lang : undefined
}
