import { fivePoints, type Protocol } from './protocol'

const words = {
  en: {
    title: 'Rating texts',
    label: 'Quality',
    question: 'How good is the rewritten text?',
    points: ['Very poor', 'Poor', 'Fair', 'Good', 'Very good'],
  },
  de: {
    title: 'Texte bewerten',
    label: 'Qualität',
    question: 'Wie gut ist der umformulierte Text?',
    points: ['Sehr schlecht', 'Schlecht', 'Mittel', 'Gut', 'Sehr gut'],
  },
}

export const blankProtocol: Protocol = {
  label: 'Your own design',
  description: 'One plain criterion to start from. Write your own questions, scales and guidelines.',
  design(language) {
    const { title, label, question, points } = words[language]
    return {
      name: 'New study',
      title,
      language,
      criteria: [{ name: 'quality', label, question, measures: 'quality', ...fivePoints(points) }],
    }
  },
}
