export interface TextValues {
  /** Chooses between the text and `defaultValue_one`. */
  count?: number;
  /** The English wording when `count` is 1. */
  defaultValue_one?: string;
  [name: string]: string | number | undefined;
}

/**
 * Turns English text with `{{name}}` slots into the user's language.
 * Call it `t` and pass the text as a literal, so that `npm run locales` finds it.
 */
export type Translate = (text: string, values?: TextValues) => string;

/** Fills the slots in one pass, so a value that looks like a slot stays text. */
export const fillSlots = (template: string, values: TextValues = {}): string =>
  template.replace(/\{\{(\w+)\}\}/g, (slot, name: string) => String(values[name] ?? slot));

export const englishTemplate = (text: string, values?: TextValues): string =>
  (values?.count === 1 && values.defaultValue_one) || text;

export const english: Translate = (text, values) => fillSlots(englishTemplate(text, values), values);
