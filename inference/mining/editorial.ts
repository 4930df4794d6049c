const NAME = String.raw`\p{Lu}[\p{L}.'’-]*`
const AGENCY = String.raw`(?:dpa(?:-AFX)?|APA|AFP|afp|AP|Reuters|rtr|epd|KNA|sda|SID|sid|ots|PA|red)`
const any = (flags: string, ...patterns: string[]) => new RegExp(patterns.join('|'), flags)

/** "Wien – ", "LONDON (Reuters) - " */
const DATELINE = any(
  'u',
  String.raw`^${NAME}(?:[ ,/]{1,3}${NAME}){0,3}(?:, [\p{L}\d .]{3,12})? \(${AGENCY}[^()]{0,20}\) ?[-–—:.]+ `,
  String.raw`^${NAME}(?:(?: ?/ ?| )${NAME}){0,2} [-–—] (?=[\p{Lu}\d"„“])`,
)
/** "(APA, red, 3.5.2016)", which a splitter leaves at either end of a sentence. */
const CREDIT = String.raw`\((?:[^()]{1,40}[,/] ?)?${AGENCY}(?:[,/][^()]{1,40})?\)`
const CREDITS = any('gu', `^${CREDIT} ?`, ` ?${CREDIT}$`)

const BYLINE = any(
  'u',
  String.raw`^(?:By|Von|von|by) ${NAME}(?: (?:und |and |von |van |de )?${NAME}){1,5}(?:[,|] ?[^.!?]{1,40})?$`,
  String.raw`^\(?(?:Additional reporting|Reporting|Editing|Writing|Written) by \p{Lu}`,
  String.raw`^\(?(?:Autor(?:in)?|Text|Fotos?|Bild(?:er)?|Quellen?|Redaktion|Author|Photos?|Image|Credit|Source) ?: `,
  String.raw`©|^Copyright \d|^(?:All rights reserved|Alle Rechte vorbehalten)`,
)
const CONTACT = any(
  'iu',
  String.raw`[\w.]@[\w-]+\.\p{L}{2}`,
  String.raw`\b(?:tel|telefon(?:nummer)?|rufnummer|fax|(?:tele)?phone|hotline)\b[.: ]{1,3}[+(]?\d[\d ()/-]{5}`,
  String.raw`^(?:kontakt|pressekontakt|rückfragen|contact|press contact|e-?mail)\b[^.]{0,20}:`,
  String.raw`^(?:https?://|www\.)\S+$`,
)
const CALL_TO_ACTION = any(
  'iu',
  String.raw`^(?:anzeige|werbung|advertisement|sponsored(?: content)?|weiterlesen|read more)\W*$`,
  String.raw`^(?:mehr zum thema|auch interessant|siehe auch|read more|read also|see also|related)\s?:`,
  String.raw`\b(?:lesen sie (?:auch|hier|mehr|dazu)|klicken sie hier|hier klicken|hier geht['’]?s? (?:es )?zu)`,
  String.raw`^(?:abonnieren|folgen|registrieren|teilen|besuchen|diskutieren|schreiben) sie (?:uns|sich|jetzt|hier|mit|den|diesen)`,
  String.raw`^jetzt (?:\p{L}+ ){0,3}(?:abonnieren|anmelden|bestellen|registrieren|testen|kaufen)\W*$`,
  String.raw`^(?:mehr|weitere) info(?:s|rmationen)\b.{0,60}\b(?:unter|auf|hier)\b`,
  String.raw`\bclick here\b|^(?:please )?(?:subscribe (?:to|now)|sign up (?:for|to|now)|follow us|share this)\b`,
  String.raw`^for more (?:information|news|stories)\b|^(?:diese (?:web)?(?:seite|site)|this (?:web)?site|we use|wir verwenden) .{0,20}cookies`,
)

/** A sentence without the dateline or agency credit that is attached to it. */
export const stripCredits = (sentence: string): string => sentence.replace(CREDITS, '').replace(DATELINE, '')

/** Whether a sentence is a byline, a contact line or a call to action, in English or German. */
export const isEditorial = (sentence: string): boolean =>
  sentence === '' || BYLINE.test(sentence) || CONTACT.test(sentence) || CALL_TO_ACTION.test(sentence)
