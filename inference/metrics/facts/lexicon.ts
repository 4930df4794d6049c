import type { Unit } from './fact'

export type FactLanguage = 'en' | 'de'

/** Gives the words of each comma-separated group the group's position, counted from `first`. */
export const numbered = (groups: string, first = 0, step = 1): [string, number][] =>
  groups.split(',').flatMap((group, at) =>
    group
      .trim()
      .split(/\s+/)
      .map((word): [string, number] => [word, first + at * step]),
  )

const valued = (table: Record<string, number>): [string, number][] =>
  Object.entries(table).flatMap(([words, value]) => words.split(' ').map((word): [string, number] => [word, value]))

export const cardinals = {
  en: new Map([
    ...numbered(`zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen,
      fifteen, sixteen, seventeen, eighteen, nineteen`),
    ...numbered('twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety', 20, 10),
  ]),
  de: new Map([
    ...numbered(`null, ein eins eine, zwei zwo, drei, vier, fünf, sechs, sieben, acht, neun, zehn, elf, zwölf, dreizehn,
      vierzehn, fünfzehn, sechzehn, siebzehn, achtzehn, neunzehn`),
    ...numbered('zwanzig, dreißig dreissig, vierzig, fünfzig, sechzig, siebzig, achtzig, neunzig', 20, 10),
    ...valued({ 'anderthalb eineinhalb': 1.5 }),
  ]),
}

export const irregularOrdinals = {
  en: new Map(valued({ first: 1, second: 2, third: 3, fifth: 5, eighth: 8, ninth: 9, twelfth: 12 })),
  de: new Map(valued({ erst: 1, dritt: 3, siebt: 7, acht: 8 })),
}

export const magnitudes = {
  en: new Map(valued({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 })),
  de: new Map(valued({ dutzend: 12, hundert: 100, tausend: 1e3, million: 1e6, milliard: 1e9, billion: 1e12 })),
}

/** These mean a magnitude only after a number. */
export const shortMagnitudes = new Map(
  valued({ 'k tsd': 1e3, lakh: 1e5, 'mio mill mln mn': 1e6, crore: 1e7, 'mrd mia bn bln': 1e9, 'bio tn trn': 1e12 }),
)

/** Words that can stand for a number but seldom assert one. */
export const weakNumbers = {
  en: new Map(
    valued({
      'no none nil': 0,
      'a an single once another last next past per sole': 1,
      'both couple pair twice double doubled duo twin twins dual': 2,
      'triple tripled trio thrice': 3,
      'half halved': 0.5,
      'quarter quarters': 4,
    }),
  ),
  de: new Map(
    valued({
      'kein keine keinen': 0,
      'einen einem einer eines einmal einzige einzigen erstmals': 1,
      'beide beiden beider paar doppelt doppelte verdoppelt duo': 2,
      trio: 3,
      'halb halbe halben halbes halber hälfte halbiert': 0.5,
    }),
  ),
}

const measuring = (dimension: string, table: Record<string, number>): [string, Unit][] =>
  valued(table).map(([word, factor]) => [word, { dimension, factor }])
const alone = (...groups: string[]) => groups.flatMap((words) => measuring(words.split(' ')[0], { [words]: 1 }))

const DAY = 86_400
const YEAR = 365.25 * DAY

/** Units of both languages, without endings. A word with two meanings, as "pound" has, is listed twice. */
export const units: [string, Unit][] = [
  ...alone('% percent pct prozent', 'prozentpunkt', '‰ promille', '° degree grad celsius', 'fahrenheit'),
  ...alone('€ euro eur', '$ dollar usd', '£ pound pfund gbp', '¥ yen jpy', '¥ yuan rmb renminbi', 'chf franc franken'),
  ...alone('cent ct', 'rouble ruble rubel', 'rupee rupie'),
  ...measuring('length', {
    'mm millimeter millimetre': 0.001,
    'cm zentimeter centimeter centimetre': 0.01,
    'm meter metre': 1,
    'km kilometer kilometre stundenkilometer kph': 1000,
    'inch zoll': 0.0254,
    'ft foot feet fuß': 0.3048,
    yard: 0.9144,
    'mile meile mph': 1609.344,
  }),
  ...measuring('mass', {
    'mg milligram milligramm': 0.001,
    'g gram gramm': 1,
    'kg kilo kilogram kilogramm': 1000,
    'ton tonne': 1e6,
    'lb pound pfund': 453.6,
    'oz ounce unze': 28.35,
  }),
  ...measuring('volume', { 'ml milliliter millilitre': 0.001, 'liter litre': 1, 'gallon gallone': 3.785 }),
  ...measuring('area', { quadratmeter: 1, 'ha hectare hektar': 1e4, quadratkilometer: 1e6, acre: 4047 }),
  ...measuring('power', { watt: 1, 'kw kilowatt': 1e3, 'mw megawatt': 1e6, 'gw gigawatt': 1e9 }),
  ...measuring('data', { 'kb kilobyte': 1e3, 'mb megabyte': 1e6, 'gb gigabyte': 1e9, 'tb terabyte': 1e12 }),
  ...measuring('duration', {
    'sec second sek sekunde': 1,
    'min minute minütig': 60,
    'hour std stunde stündig': 3600,
    'day tag tägig': DAY,
    'week woche wöchig': 7 * DAY,
    fortnight: 14 * DAY,
    'month monat monatig': YEAR / 12,
    'year jahr jährig': YEAR,
    'decade jahrzehnt': 10 * YEAR,
  }),
]

export const months = {
  en: new Map(
    numbered(
      `january jan, february feb, march mar, april apr, may, june jun, july jul, august aug, september sep sept,
      october oct, november nov, december dec`,
      1,
    ),
  ),
  de: new Map(
    numbered(
      `januar jänner jan, februar feber feb, märz, april apr, mai, juni, juli, august aug, september sep sept,
      oktober okt, november nov, dezember dez`,
      1,
    ),
  ),
}

export const TODAY = 8

/** Weekdays, and after them yesterday, today and tomorrow. */
export const days = {
  en: new Map(numbered('monday, tuesday, wednesday, thursday, friday, saturday, sunday, yesterday, today, tomorrow')),
  de: new Map(
    numbered(`montag, dienstag, mittwoch, donnerstag, freitag, samstag sonnabend, sonntag, gestern gestrig,
      heute heutig, morgig`),
  ),
}
