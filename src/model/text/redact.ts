/** Masks credentials in text from a cluster. */
export const redact = (text: string): string => text.replace(/(:\/\/)[^\s/]+@/g, '$1***@');
