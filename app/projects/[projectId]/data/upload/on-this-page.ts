/** Messages are written for the API too, which has no form to look at. On the form, they point to its fields. */
export const onThisPage = (message: string, fields: 'above' | 'below'): string =>
  message.replaceAll('in the upload form', fields).replace('In the upload form', `In the fields ${fields}`)
