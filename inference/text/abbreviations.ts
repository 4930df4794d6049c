import { baseLanguage, wordSet } from './language'

/** What tells a full stop that ends a sentence from one that does not. All words are in lower case. */
export interface PeriodRules {
  /** Abbreviations that lean on the next word, and so never end a sentence. */
  leading: ReadonlySet<string>
  /** Abbreviations that may end a sentence. */
  trailing: ReadonlySet<string>
  /** Ordinary words that are abbreviations only before a number: "No. 5". */
  beforeNumber: ReadonlySet<string>
  /** Words that have a capital only at the start of a sentence. */
  starters: ReadonlySet<string>
  /** Whether `3.` means "third". */
  dottedOrdinals: boolean
}

const english: PeriodRules = {
  leading: wordSet(`mr mrs ms mx messrs dr prof rev hon gov sen sens rep reps gen lt col maj capt cmdr sgt cpl pvt adm
    brig supt det insp pres atty fr mt vs cf e.g i.e viz approx`),
  trailing: wordSet(`inc corp ltd co cos bros plc jr sr st ave blvd rd ft dept univ assn etc al jan feb apr aug sep sept
    oct nov dec calif fla conn colo ariz mich minn tenn okla neb nev wis va ga md ky vt lb lbs oz ph.d bhd pty`),
  beforeNumber: wordSet('no nos fig figs vol vols pp art sec ch eq est mar jun jul ca tel ext'),
  starters:
    wordSet(`the a an he she it they we you i this that these those there here but and or yet so if when while as
    in on at by for from with after before since although however meanwhile then now his her its their our my your
    what who why how where some many most all both no not one that's it's he's she's there's mr mrs ms`),
  dottedOrdinals: false,
}

const german: PeriodRules = {
  leading: wordSet(`dr prof mag dipl ing hr hrn fr mr mrs ms st bzw ca vgl sog ggf evtl inkl exkl zzgl bzgl bspw insb
    lt gem geb gest ehem stv stellv vs z.b d.h v.a u.u z.t i.d.r dipl.-ing univ.-prof med rer nat phil jur rev col gov sgt capt`),
  trailing:
    wordSet(`usw etc mio mrd mia mill tsd std min sek jh jhd chr str co inc corp ltd jr sr jun sen ff hrsg anm red
    abb abs nr bd kap tel aufl allg engl dt frz lat österr jän feb febr apr aug sep sept okt nov dez mind max rd`),
  beforeNumber: wordSet('art tab jan mo di mi do sa so'),
  starters:
    wordSet(`der die das den dem des ein eine einen einem einer er sie es wir ich ihr man dies diese dieser dieses
    aber und oder doch denn auch wenn als weil dass ob da in im am an auf aus bei beim mit nach seit von vom vor zu zum
    zur für über unter laut dann danach dabei damit dafür daher deshalb dort hier jetzt nun so noch schon nur nicht
    seine sein ihre was wer wie wo warum außerdem zudem allerdings trotzdem bis viele alle obwohl während nachdem etwa
    rund fast erst bereits zuvor zunächst später inzwischen dennoch jedoch deswegen`),
  dottedOrdinals: true,
}

const DOTTED_ORDINALS = wordSet('cs da et fi hr hu is lv nb nn no pl sk sl sr tr')

/** Other languages get the commonest titles; initials and dotted acronyms are recognised by their shape. */
export function periodRules(lang: string): PeriodRules {
  const base = baseLanguage(lang)
  if (base === 'de') return german
  if (base === 'en') return english
  return {
    ...english,
    leading: wordSet('dr prof mr mrs mme mlle sr sra sig'),
    dottedOrdinals: DOTTED_ORDINALS.has(base),
  }
}
