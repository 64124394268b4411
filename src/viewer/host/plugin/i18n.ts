import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { PLUGIN_NAME, PLUGIN_PREFIX } from '../../protocol';
import { fetchJson } from './load-plugin';

const NAMESPACE = `plugin__${PLUGIN_NAME}`;

/** The console's settings (frontend/public/i18n.js), with the plugin's English catalogue preloaded. */
export async function startI18n(): Promise<void> {
  const catalogue = await fetchJson<object>(`${PLUGIN_PREFIX}locales/en/${NAMESPACE}.json`);
  await i18next.use(initReactI18next).init({
    resources: { en: { [NAMESPACE]: catalogue } },
    lng: 'en',
    fallbackLng: 'en',
    load: 'languageOnly',
    ns: [NAMESPACE],
    defaultNS: 'public',
    nsSeparator: '~',
    contextSeparator: '~',
    keySeparator: false,
    interpolation: { escapeValue: false },
    saveMissing: true,
    missingKeyHandler: (_languages, namespace, key) =>
      console.error(`Missing i18n key "${key}" in namespace "${namespace}".`),
  });
}

/** Translates a manifest's `%namespace~Text%`. */
export function labelOf(text: string): string {
  const key = /^%(.+)%$/.exec(text)?.[1];
  return key ? String(i18next.t(key)) : text;
}
