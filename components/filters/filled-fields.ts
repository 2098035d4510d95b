/** A form's fields by name, less those left empty. */
export function filledFields(form: HTMLFormElement): Record<string, string> {
  const fields = [...new FormData(form)].map(([name, value]) => [name, `${value}`.trim()]);
  return Object.fromEntries(fields.filter(([, value]) => value));
}
